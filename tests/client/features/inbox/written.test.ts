import type { Attachment } from '../../../../src/client/model/attachment';
import {
  aChat,
  aMessage,
  anUnsent,
  httpError,
  noReply,
  offline,
} from '../../../support/client/builders';
import { fakeBrowser, type FakeBrowser } from '../../../support/client/fake-browser';
import { settled } from '../../../support/client/fake-requests';
import { startApp } from '../../../support/client/start-app';

const photo: Attachment = { id: 'p', kind: 'image', label: 'Фото', state: 'ready' };

async function inChat(browser?: FakeBrowser, operator: string | null = '1') {
  const app = startApp('extended', browser);
  app.open('a');
  if (operator) await app.signInAs(operator);
  const composer = () => app.conversation().composer;
  return {
    ...app,
    attach: () => composer().send({ type: 'files.choose', files: [new File([], 'a.png')] }),
    quote: (id: string) => composer().send({ type: 'quote.choose', message: aMessage({ id }) }),
    quoted: () => composer().getSnapshot().context.quote?.messageId,
    upload: () => composer().getSnapshot().context.uploads,
    written: () => [
      app.draft(),
      composer().getSnapshot().context.files,
      app.pending().map(({ message }) => message.content),
    ],
  };
}

const WRITTEN = ['Черновик', [photo], ['Не ушло']];
const NOTHING = ['', [], []];

async function withAllWritten() {
  const app = await inChat();
  await app.say('Не ушло');
  await app.server.send.reject(offline());
  app.attach();
  await app.server.upload.resolve(photo);
  app.type('Черновик');
  return app;
}

describe('a draft, its photo and an unsent reply', () => {
  it('outlast five minutes in another chat, and a reload', async () => {
    const app = await withAllWritten();
    app.open('b');
    await app.clock.advance(300_001);
    app.open('a');
    expect(app.written()).toEqual(WRITTEN);
    app.stop();
    expect((await inChat(app.browser)).written()).toEqual(WRITTEN);
  });

  it('are hidden from the next operator, and come back to their writer', async () => {
    const app = await withAllWritten();
    await app.signInAs('2');
    await app.clock.advance(60_000);
    expect([app.written(), app.server.send.all.length]).toEqual([NOTHING, 1]);
    app.type('Чужой черновик');

    await app.signInAs('1');
    expect(app.written()).toEqual(WRITTEN);
    expect(app.server.send.args()[1]).toMatchObject([{ operatorId: '1' }]);
  });

  it("leave the browser with their chat, though another's account is signed in", async () => {
    const app = await withAllWritten();
    await app.signInAs('2');
    app.socket.push({ chats: [{ remove: 'a' }] });
    expect(app.browser.dump()).toEqual(['2']);
  });

  it('leave it when the chat was erased while the tab was closed, and only then', async () => {
    const before = await withAllWritten();
    await before.signInAs('2');
    before.open('b');
    before.type('В живом чате');
    before.stop();

    const { server, clock, browser } = startApp('extended', before.browser);
    await server.details.reject(noReply());
    expect(browser.dump()).toHaveLength(5);
    await clock.advance(30_000);
    await server.details.reject(httpError(404, 'Чат не найден.', 'chat_not_found'));
    await server.details.resolve(aChat({ id: 'b' }));
    expect(browser.dump()).toEqual(['2', 'В живом чате']);
  });
});

it('gives what was stored under no account to the first who signs in', async () => {
  const browser = fakeBrowser();
  browser.openStore('draft').write('a', 'Черновик');
  browser.openStore('unsent').write('unsent-1', JSON.stringify(anUnsent()));
  const app = await inChat(browser, null);
  const kept = ['Черновик', [], ['Букет готов']];
  expect(app.written()).toEqual(kept);
  await app.signInAs('1');
  expect(app.written()).toEqual(kept);
  await app.signInAs('2');
  expect(app.written()).toEqual(NOTHING);
});

describe('Enter during an upload', () => {
  async function waitingForPhoto() {
    const app = await inChat();
    app.attach();
    await app.say('Вот такой');
    app.submit();
    await app.say('Подойдёт?');
    app.type('И ещё');
    return app;
  }
  const RETURNED = ['Вот такой\nПодойдёт?\nИ ещё', [], []];

  it('sends when the photo is ready, in the order typed, even from another chat', async () => {
    const app = await waitingForPhoto();
    app.open('b');
    await app.clock.advance(300_001);
    await app.server.upload.resolve(photo);
    await settled();
    expect(app.pending().map(({ message }) => [message.content, message.files])).toEqual([
      ['Вот такой', [photo]],
      ['Подойдёт?', undefined],
    ]);
    expect([app.ports.drafts.read('a'), app.ports.drafts.readExtras('a').files]).toEqual([
      'И ещё',
      [],
    ]);
  });

  it('gives the text back if the upload fails or is cancelled', async () => {
    const [failed, cancelled] = [await waitingForPhoto(), await waitingForPhoto()];
    await failed.server.upload.reject(noReply());
    cancelled.upload().send({ type: 'uploads.cancel' });
    expect([failed.written(), cancelled.written()]).toEqual([RETURNED, RETURNED]);
  });

  it('gives the text back after a reload, and says that the photo is gone', async () => {
    const before = await waitingForPhoto();
    before.stop();
    const { written, upload } = await inChat(before.browser);
    expect(written()).toEqual(RETURNED);
    expect(upload().getSnapshot().context.refusals).toEqual([
      { reason: expect.stringContaining('прервалась') },
    ]);
  });

  it('keeps each quote with its own text, and gives it back with the text', async () => {
    const [sent, failed] = [await inChat(), await inChat()];
    for (const app of [sent, failed]) {
      app.attach();
      app.quote('1');
      await app.say('Вот такой');
    }
    sent.quote('2');
    await sent.server.upload.resolve(photo);
    await failed.server.upload.reject(noReply());

    expect(sent.server.send.args()).toMatchObject([[{ quote: { messageId: '1' } }]]);
    expect([sent.quoted(), failed.quoted()]).toEqual(['2', '1']);
  });
});

it('keeps a quote and several files through a reload, in the draft and in the outbox', async () => {
  const first = await inChat();
  first.quote('7');
  for (const id of ['p', 'q']) {
    first.attach();
    await first.server.upload.resolve({ ...photo, id });
  }
  first.stop();
  const second = await inChat(first.browser);
  await second.say('Вот');
  await second.server.send.reject(offline());
  second.stop();

  const third = await inChat(first.browser);
  expect([third.quoted(), third.written()]).toEqual([undefined, ['', [], ['Вот']]]);
  expect(third.server.send.args()).toMatchObject([
    [{ quote: { messageId: '7' }, files: [{ id: 'p' }, { id: 'q' }] }],
  ]);
});

describe('storage that is shared with an earlier release', () => {
  it('gives up that release’s photos', async () => {
    const browser = fakeBrowser();
    browser.openStore('photo').write('a', JSON.stringify(photo));
    browser.openStore('unsent').write('unsent-1', JSON.stringify({ ...anUnsent(), photo }));
    const app = await inChat(browser);

    expect(app.written()).toEqual(['', [photo], ['Букет готов']]);
    expect(app.pending()).toMatchObject([{ message: { files: [photo] } }]);
  });

  it('shows that release only the messages that it could send whole', async () => {
    const { ports, browser } = await inChat();
    const storedAs = (files: Attachment[]): unknown => {
      ports.unsent.add(anUnsent({ files }));
      return JSON.parse(browser.openStore('unsent').read('unsent-1'));
    };

    expect(storedAs([photo])).toMatchObject({ clientId: 'unsent-1', photo });
    expect(storedAs([photo, photo])).not.toHaveProperty('clientId');
  });
});
