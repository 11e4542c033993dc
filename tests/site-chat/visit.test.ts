import { ShopError } from '../../src/site-chat/model/ports';
import { aMessage, openPage } from './support/open-page';

test('opens no connection for a stranger', () => {
  const page = openPage();

  expect(page.visit.getSnapshot().value.conversation).toBe('none');
  expect(page.sockets).toEqual([]);
});

test('forgets an unknown token and its conversation, but not the draft', async () => {
  const page = openPage({ token: 'old' });
  await page.connect([aMessage('1')]);
  page.composer.send({ type: 'draft.change', draft: 'Ещё вопрос' });
  page.emit({ type: 'live.rejected', token: 'old' });

  expect(page.visit.getSnapshot().value.conversation).toBe('lost');
  expect(page.shown()).toEqual([]);
  expect(page.store.read('token')).toBe('');
  expect(page.composer.getSnapshot().context.draft).toBe('Ещё вопрос');
});

test('leaves alone the token that another tab has stored since', () => {
  const page = openPage({ token: 'old' });
  openPage({ storage: page.storage, token: 'new' });
  page.emit({ type: 'live.rejected', token: 'old' });

  expect(page.store.read('token')).toBe('new');
});

test('moves to the next day at midnight', async () => {
  const page = openPage();
  const today = () => new Date(page.visit.getSnapshot().context.today).getDate();
  await page.clock.advance(119_999);
  expect(today()).toBe(7);

  await page.clock.advance(1);
  expect(today()).toBe(8);
});

test('a message and a photo that both need a visitor register one between them', async () => {
  const page = openPage();
  await page.write('один');
  page.composer.send({ type: 'files.choose', files: [new File([], 'a.png')] });
  await page.register.resolve('token');

  expect(page.register.all).toHaveLength(1);
  expect([page.send.args()[0][0], page.upload.args()[0][0]]).toEqual(['token', 'token']);
});

test('the old socket’s rejection does not cancel the registration that replaces it', async () => {
  const page = openPage({ token: 'old' });
  await page.write('один');
  await page.send.reject(new ShopError({ kind: 'unknownVisitor' }));
  page.emit({ type: 'live.rejected', token: 'old' });
  await page.register.resolve('new');

  expect(page.send.args()[1]).toMatchObject(['new', { content: 'один' }]);
  expect(page.sockets.at(-1)).toMatchObject({ token: 'new', isOpen: true });
});

test('a photo removed while the visitor registers is not uploaded', async () => {
  const page = openPage();
  const { uploads } = page.composer.getSnapshot().context;
  uploads.send({ type: 'files.choose', files: [new File([], 'a.png')] });
  uploads.send({ type: 'uploads.cancel' });
  await page.register.resolve('token');

  expect(page.upload.all).toEqual([]);
});
