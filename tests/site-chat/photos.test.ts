import type { WireAttachment } from '../../src/contract/attachment';
import { MAX_IMAGE_MB } from '../../src/contract/limits';
import { ShopError } from '../../src/site-chat/model/ports';
import { settled } from '../support/client/fake-requests';
import { aMessage, openPage } from './support/open-page';

const aFile = (type = 'image/jpeg', size = 1) => new Blob([new Uint8Array(size)], { type });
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
  const { upload } = page.composer.getSnapshot().context;
  async function choose(file = aFile()) {
    upload.send({ type: 'photo.choose', file });
    await settled();
  }
  return {
    ...page,
    choose,
    async attach(photo = aPhoto()) {
      await choose();
      await page.upload.resolve(photo);
    },
    remove: () => upload.send({ type: 'photo.remove' }),
    progress: () => upload.getSnapshot().context.progress,
    refusal: () => upload.getSnapshot().matches('refused') && upload.getSnapshot().context.refusal,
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
  expect(page.send.args()).toMatchObject([['token', { content: 'Такой же', photo: aPhoto() }]]);
  expect(page.draft()).toMatchObject({ draft: '', photo: null });
  expect(page.canSend()).toBe(false);
});

test('an unsent photo without a caption goes out unchanged after a reload', async () => {
  const page = openWithPhotos();
  await page.attach();
  await page.write('');
  const reloaded = openPage({ storage: page.storage });
  await reloaded.connect();

  expect(reloaded.send.args()).toMatchObject([['token', { content: '', photo: aPhoto() }]]);
  expect(reloaded.send.args()[0][1].clientId).toBe(page.send.args()[0][1].clientId);
});

test.each([
  ['application/pdf', 1, 'не изображение'],
  ['image/svg+xml', 1, 'SVG'],
  ['image/png', MAX_IMAGE_MB * 1024 ** 2 + 1, `${MAX_IMAGE_MB} МБ`],
])('refuses %s of %d bytes, and keeps the text and the earlier photo', async (type, size, why) => {
  const page = openWithPhotos();
  page.composer.send({ type: 'draft.change', draft: 'Вот' });
  await page.attach();
  await page.choose(aFile(type, size));

  expect(page.refusal()).toContain(why);
  expect(page.upload.all).toHaveLength(1);
  expect(page.draft()).toMatchObject({ draft: 'Вот', photo: aPhoto() });
});

test('shows the shop’s refusal until the text is sent alone', async () => {
  const page = openWithPhotos();
  await page.choose();
  await page.upload.reject(new ShopError({ kind: 'refused', reason: 'Файл повреждён.' }));
  expect(page.refusal()).toBe('Файл повреждён.');

  await page.write('Вот');
  expect(page.send.args()[0][1].photo).toBeUndefined();
  expect(page.refusal()).toBe(false);
});

test('choosing again or removing cancels the upload', async () => {
  const page = openWithPhotos();
  await page.choose();
  await page.attach(aPhoto('second'));
  await page.upload.all[0].resolve(aPhoto('first'));
  await page.choose();
  page.remove();
  expect(page.upload.open()).toEqual([]);
  expect(page.draft().photo).toEqual(aPhoto('second'));

  page.remove();
  expect(page.canSend()).toBe(false);
});

test('replaces a token that the shop does not know, once', async () => {
  const page = openWithPhotos('gone');
  await page.choose();
  await page.upload.reject(new ShopError({ kind: 'unknownVisitor' }));
  await page.register.resolve('new');
  await page.upload.reject(new ShopError({ kind: 'unknownVisitor' }));

  expect(page.upload.args().map(([token]) => token)).toEqual(['gone', 'new']);
  expect(page.refusal()).toBe('Не удалось начать разговор. Попробуйте ещё раз.');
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

  expect(reloaded.send.args()).toMatchObject([['token', { content: 'Вот', photo: aPhoto() }]]);
  expect(openWithPhotos('token', page.storage).draft().photo).toBeNull();
});

test('what is submitted during an upload follows the photo in order', async () => {
  const page = openWithPhotos();
  await page.choose();
  await page.write('');
  await page.write('');
  await page.write('Такой же');
  page.composer.send({ type: 'draft.change', draft: 'И ещ' });
  page.composer.send({ type: 'photo.choose', file: aFile() });
  await page.upload.resolve(aPhoto());

  const { queue } = page.outbox.getSnapshot().context;
  expect(queue.map(({ content, photo }) => [content, photo?.id])).toEqual([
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
    if (end === 'cancelled') page.remove();
    else await page.upload.reject(new ShopError({ kind: 'network' }));

    expect(page.unsent()).toEqual([]);
    expect(page.draft()).toMatchObject({ draft: 'Вот', photo: aPhoto('earlier') });
  },
);

test('a reload during an upload keeps the caption, and says that the photo is gone', async () => {
  const page = openWithPhotos();
  await page.choose();
  await page.write('Вот');
  const reloaded = openWithPhotos('token', page.storage);

  expect(reloaded.draft()).toMatchObject({ draft: 'Вот', photo: null, isPhotoLost: true });
  expect(reloaded.unsent()).toEqual([]);
});
