import { postFile } from '../../src/browser/post-file';

let request;
class FakeRequest {
  upload = {};
  status = 0;
  open = jest.fn();
  send = jest.fn();
  abort = jest.fn(() => request.onloadend());
}

beforeEach(() => {
  jest.useFakeTimers();
  request = new FakeRequest();
  Object.assign(globalThis, { XMLHttpRequest: jest.fn(() => request) });
});
afterEach(() => jest.useRealTimers());

function post(control = new AbortController()) {
  const onProgress = jest.fn();
  const reply = postFile('/uploads', new Blob(['x']), { signal: control.signal, onProgress });
  return { reply, onProgress };
}

it('waits as long as the file moves, and gives up a minute after it stops', async () => {
  const { reply, onProgress } = post();
  for (const loaded of [1, 2, 3]) {
    jest.advanceTimersByTime(59_000);
    request.upload.onprogress({ loaded, total: 4 });
  }
  expect(request.abort).not.toHaveBeenCalled();
  expect(onProgress).toHaveBeenLastCalledWith(0.75);
  jest.advanceTimersByTime(60_000);
  await expect(reply).rejects.toThrow('No reply');
});

it('hands over a refusal as a reply', async () => {
  const { reply } = post();
  Object.assign(request, { status: 415, responseText: 'нет' }).onloadend();
  await expect(reply).resolves.toMatchObject({ status: 415, text: 'нет' });
});

it('stops when cancelled, and does not begin once cancelled', async () => {
  const control = new AbortController();
  const { reply } = post(control);
  control.abort();
  await expect(reply).rejects.toThrow('No reply');
  await expect(post(control).reply).rejects.toBeDefined();
  expect(request.send).toHaveBeenCalledTimes(1);
});
