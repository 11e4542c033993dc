import { screen } from '@testing-library/react';
import type { Preview } from '../../../../src/client/model/ports/guide';
import type { Product } from '../../../../src/client/model/ports/products';
import { aPreview, noReply } from '../../../support/client/builders';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

async function openTrial() {
  const app = renderApp('extended', '/guide');
  const field = await screen.findByLabelText('Вопрос клиента', {}, { timeout: 20_000 });
  const reply = (fields: Partial<Preview> = {}) =>
    meanwhile(() => app.server.preview.resolve(aPreview(fields)));
  return {
    ...app,
    field,
    reply,
    async say(text: string, fields?: Partial<Preview>) {
      await app.user.type(field, `${text}{Enter}`);
      if (fields) await reply(fields);
    },
    press: (name: string) => app.user.click(screen.getByRole('button', { name })),
    texts: () => app.server.preview.args().map(([{ text }]) => text),
    ids: () => app.server.preview.args().map(([{ conversationId }]) => conversationId),
  };
}
const log = () => screen.getByRole('log');

test('typed and pressed turns are one conversation, which ends in an order that is not stored', async () => {
  const { server, say, press, reply, texts, ids } = await openTrial();
  await say('Розы', { products: ['7'], explanation: 'Цена из каталога.' });
  await meanwhile(() => server.readProduct.resolve({ name: 'Роза' } as Product));
  expect(log()).toHaveTextContent('Цена из каталога.Товар:Роза');

  await say('Пять', { asks: 'confirm', choices: ['Да', 'Изменить'] });
  await press('Да');
  expect(screen.queryByRole('button', { name: 'Изменить' })).toBeNull();
  await reply({ reason: 'order', tookOrder: true });
  expect(log()).toHaveTextContent('Пробный заказ собранОн не сохранён.');
  expect([texts(), new Set(ids()).size]).toEqual([['Розы', 'Пять', 'Да'], 1]);

  await press('Начать заново');
  await say('Ещё', { reason: 'order' });
  expect(log()).not.toHaveTextContent(/Розы|заказ собран/);
  expect(new Set(ids()).size).toBe(2);
});

test('a hand-off shows what was gathered, and only one that ends the talk begins another', async () => {
  const { say, ids } = await openTrial();
  await say('Фикус', { reason: 'unknown', candidates: ['record-1'], asks: 'confirm' });
  expect(log()).toHaveTextContent(/Ближе всего:Время работы.*позовёт человека.*что знает/);
  await say('Не так', { reason: 'order', gathered: 'Роза × 5' });
  expect(screen.getByRole('note')).toHaveTextContent('Роза × 5');
  expect(log()).not.toHaveTextContent('заказ собран');

  await say('Ужас', { reason: 'complaint' });
  expect(log()).toHaveTextContent(/Жалоба.*новый разговор/);
  await say('Часы');
  expect(ids().map((id) => id === ids()[0])).toEqual([true, true, true, false]);
});

test('a failure gives the text back, before whatever was typed meanwhile', async () => {
  const { server, field, say, press, reply, texts } = await openTrial();
  await say('Розы', { choices: ['Белые'] });
  await say('Пять');
  await say('завтра');
  await meanwhile(() => server.preview.reject(noReply()));
  expect(screen.getByRole('alert')).toHaveTextContent('Не удалось проверить. Нет связи');
  expect(field).toHaveValue('Пять завтра');

  await press('Белые');
  await reply();
  expect(screen.queryByRole('alert')).toBeNull();
  expect(field).toHaveValue('Пять завтра');
  expect(texts()).toEqual(['Розы', 'Пять', 'Белые']);
});

test('an edit of the Guide marks the last answer, and asks nothing by itself', async () => {
  const { socket, say, press, texts } = await openTrial();
  await say('Часы', {});
  await meanwhile(() => socket.push({ records: [{ remove: 'record-1' }] }));
  expect(log()).toHaveTextContent('Гид изменился');
  expect(texts()).toEqual(['Часы']);
  await press('Спросить ещё раз');
  expect(texts()).toEqual(['Часы', 'Часы']);
});
