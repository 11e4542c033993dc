import { aMessage, openPage } from './support/open-page';

test('opens no connection for a stranger', () => {
  const page = openPage();

  expect(page.visit.getSnapshot().value.visitor).toEqual({ stranger: 'new' });
  expect(page.sockets).toEqual([]);
});

test('forgets an unknown token and its conversation, but not the draft', async () => {
  const page = openPage({ token: 'old' });
  await page.connect([aMessage('1')]);
  page.composer.send({ type: 'draft.change', draft: 'Ещё вопрос' });
  page.emit({ type: 'socket.rejected' });

  expect(page.visit.getSnapshot().value.visitor).toEqual({ stranger: 'forgotten' });
  expect(page.shown()).toEqual([]);
  expect(page.memory.read('token')).toBe('');
  expect(page.composer.getSnapshot().context.draft).toBe('Ещё вопрос');
});

test('leaves alone the token that another tab has stored since', () => {
  const page = openPage({ token: 'old' });
  openPage({ storage: page.storage, token: 'new' });
  page.emit({ type: 'socket.rejected' });

  expect(page.memory.read('token')).toBe('new');
});

test('moves to the next day at midnight', async () => {
  const page = openPage();
  const today = () => new Date(page.visit.getSnapshot().context.today).getDate();
  await page.clock.advance(119_999);
  expect(today()).toBe(7);

  await page.clock.advance(1);
  expect(today()).toBe(8);
});
