import { wordRefusals } from '../../src/browser/extras.text';
import type { WireAttachment } from '../../src/contract/attachment';
import { MAX_IMAGE_MB } from '../../src/contract/limits';
import { ShopError } from '../../src/site-chat/model/ports';
import { settled } from '../support/client/fake-requests';
import { aMessage, openPage } from './support/open-page';

const aFile = (type = 'image/jpeg', size = 1, name = 'роза') =>
  new File([new Uint8Array(size)], name, { type });
const aPhoto = (id = 'photo'): WireAttachment => ({
  id,
  kind: 'image',
  label: 'Фото',
  state: 'ready',
  url: `/${id}`,
  image: { thumbnailUrl: `/${id}/small`, width: 4, height: 3 },
});

function openWithPhotos(token = 'token', storage?: Storage) {
  const page = openPage({ token, storage });
  const { uploads } = page.composer.getSnapshot().context;
  async function choose(files = [aFile()]) {
    page.composer.send({ type: 'files.choose', files });
    await settled();
  }
  return {
    ...page,
    choose,
    async attach(photo = aPhoto()) {
      await choose();
      await page.upload.resolve(photo);
    },
    cancel: () => uploads.send({ type: 'uploads.cancel' }),
    remove: (id: string) => uploads.send({ type: 'file.remove', id }),
    progress: () => uploads.getSnapshot().context.progress,
    refusal: () => wordRefusals(uploads.getSnapshot().context.refusals),
    draft: () => page.composer.getSnapshot().context,
    canSend: () => page.composer.getSnapshot().can({ type: 'draft.submit' }),
  };
}

test('a stranger’s photo registers them, shows progress and sends the caption when ready', async () => {
  const page = openWithPhotos('');
  await page.choose();
  await page.register.resolve('token');
  page.upload.args()[0][2].onProgress(0.5);
  await page.write('Такой же');
  expect(page.progress()).toBe(0.5);
  expect(page.unsent()).toEqual([]);
  expect(page.sockets).toMatchObject([{ token: 'token' }]);

  await page.upload.resolve(aPhoto());
  expect(page.send.args()).toMatchObject([['token', { content: 'Такой же', files: [aPhoto()] }]]);
  expect(page.draft()).toMatchObject({ draft: '', files: [] });
  expect(page.canSend()).toBe(false);
});

test('an unsent photo without a caption goes out unchanged after a reload', async () => {
  const page = openWithPhotos();
  await page.attach();
  await page.write('');
  const reloaded = openPage({ storage: page.storage });
  await reloaded.connect();

  expect(reloaded.send.args()).toMatchObject([['token', { content: '', files: [aPhoto()] }]]);
  expect(reloaded.send.args()[0][1].clientId).toBe(page.send.args()[0][1].clientId);
});

test.each([
  ['video/mp4', 1, 'не фото и не документ'],
  ['image/svg+xml', 1, 'SVG'],
  ['image/png', MAX_IMAGE_MB * 1024 ** 2 + 1, `${MAX_IMAGE_MB} МБ`],
])('refuses %s of %d bytes, and keeps the text and the earlier photo', async (type, size, why) => {
  const page = openWithPhotos();
  page.composer.send({ type: 'draft.change', draft: 'Вот' });
  await page.attach();
  await page.choose([aFile(type, size)]);

  expect(page.refusal()).toContain(why);
  expect(page.upload.all).toHaveLength(1);
  expect(page.draft()).toMatchObject({ draft: 'Вот', files: [aPhoto()] });
});

test('shows the shop’s refusal until the text is sent alone', async () => {
  const page = openWithPhotos();
  await page.choose();
  await page.upload.reject(new ShopError({ kind: 'refused', reason: 'Файл повреждён.' }));
  expect(page.refusal()).toBe('Файл «роза» не прикреплён. Файл повреждён.');

  await page.write('Вот');
  expect(page.send.args()[0][1].files).toBeUndefined();
  expect(page.refusal()).toBe('');
});

test('cancelling stops all that are not yet there, and a ready one is removed by itself', async () => {
  const page = openWithPhotos();
  await page.choose([aFile(), aFile(), aFile()]);
  await page.upload.resolve(aPhoto('first'));
  page.cancel();
  await settled();
  expect([page.upload.open(), page.draft().files]).toEqual([[], [aPhoto('first')]]);

  page.remove('first');
  expect(page.canSend()).toBe(false);
});

test('ten files go in the order chosen, and those past the limit are named', async () => {
  const page = openWithPhotos();
  const names = Array.from({ length: 12 }, (_, index) => `${index}.docx`);
  await page.choose(names.map((name) => aFile('application/x-word', 1, name)));
  expect(page.refusal()).toMatch(/«10.docx» и ещё 1 не прикреплены.+ не больше 10 файлов/);
  await page.write('Вот');
  const taken = names.slice(0, 10);
  for (const name of taken) await page.upload.resolve(aPhoto(name));

  expect(page.upload.args().map(([, file]) => (file as File).name)).toEqual(taken);
  expect(page.send.args()).toMatchObject([['token', { files: taken.map((id) => ({ id })) }]]);
});

test('one refused file holds the message back, and the others still upload', async () => {
  const page = openWithPhotos();
  await page.choose([aFile(), aFile()]);
  await page.write('Вот');
  await page.upload.reject(new ShopError({ kind: 'network' }));
  await page.upload.resolve(aPhoto());

  expect(page.unsent()).toEqual([]);
  expect(page.draft()).toMatchObject({ draft: 'Вот', files: [aPhoto()] });
});

test('a quote outlives a reload in the draft and in the outbox, and goes only once', async () => {
  const page = openWithPhotos();
  page.composer.send({ type: 'quote.choose', message: aMessage('7', { content: 'Какой?' }) });
  const reloaded = openWithPhotos('token', page.storage);
  await reloaded.write('Этот');
  await reloaded.write('И ещё');
  const { queue } = openPage({ storage: page.storage }).outbox.getSnapshot().context;

  expect(queue.map(({ quote }) => quote?.messageId)).toEqual(['7', undefined]);
});

test('replaces a token that the shop does not know, once', async () => {
  const page = openWithPhotos('gone');
  await page.choose();
  await page.upload.reject(new ShopError({ kind: 'unknownVisitor' }));
  await page.register.resolve('new');
  await page.upload.reject(new ShopError({ kind: 'unknownVisitor' }));

  expect(page.upload.args().map(([token]) => token)).toEqual(['gone', 'new']);
  expect(page.refusal()).toContain('Не удалось начать разговор. Попробуйте ещё раз.');
});

test('does not take another tab’s photo for the one being sent', async () => {
  const page = openWithPhotos();
  await page.connect();
  await page.attach();
  await page.write('');
  const isEchoedBy = (id: string) => {
    const message = aMessage(id, { content: '', attachments: [aPhoto(id)] });
    page.emit({ type: 'live.changed', message });
    return page.fates().length === 0;
  };

  expect([isEchoedBy('other'), isEchoedBy('photo')]).toEqual([false, true]);
});

test('an attached photo is part of the draft after a reload, until it is sent', async () => {
  const page = openWithPhotos();
  await page.attach();
  const reloaded = openWithPhotos('token', page.storage);
  await reloaded.write('Вот');

  expect(reloaded.send.args()).toMatchObject([['token', { content: 'Вот', files: [aPhoto()] }]]);
  expect(openWithPhotos('token', page.storage).draft().files).toEqual([]);
});

test('what is submitted during an upload follows the photo in order', async () => {
  const page = openWithPhotos();
  await page.choose();
  await page.write('');
  await page.write('');
  await page.write('Такой же');
  page.composer.send({ type: 'draft.change', draft: 'И ещ' });
  await page.upload.resolve(aPhoto());

  const { queue } = page.outbox.getSnapshot().context;
  expect(queue.map(({ content, files }) => [content, files?.[0]?.id])).toEqual([
    ['', 'photo'],
    ['Такой же', undefined],
  ]);
  expect([page.upload.all.length, page.store.read('draft')]).toEqual([1, 'И ещ']);
});

test.each(['refused', 'cancelled'])(
  'a caption whose photo is %s returns to the draft',
  async (end) => {
    const page = openWithPhotos();
    await page.attach(aPhoto('earlier'));
    await page.choose();
    await page.write('Вот');
    if (end === 'cancelled') page.cancel();
    else await page.upload.reject(new ShopError({ kind: 'network' }));

    expect(page.unsent()).toEqual([]);
    expect(page.draft()).toMatchObject({ draft: 'Вот', files: [aPhoto('earlier')] });
  },
);

test('a reload during an upload keeps the caption, and says that the photo is gone', async () => {
  const page = openWithPhotos();
  await page.choose();
  await page.write('Вот');
  const reloaded = openWithPhotos('token', page.storage);

  expect(reloaded.draft()).toMatchObject({ draft: 'Вот', files: [] });
  expect(reloaded.refusal()).toContain('прервалась');
  expect(reloaded.unsent()).toEqual([]);
});
