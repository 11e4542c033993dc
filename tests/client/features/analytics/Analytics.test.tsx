import { fireEvent, screen, within } from '@testing-library/react';
import { NO_WAITS, someFigures } from '../../../support/client/analytics-builder';
import { noReply } from '../../../support/client/builders';
import type { Setting } from '../../../support/client/fake-ports';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

async function open(setting: Setting) {
  const app = renderApp(setting, '/analytics');
  await screen.findByRole('heading', { name: 'Аналитика чатов' });
  const answer = (fields = {}) =>
    meanwhile(() => app.server.analytics.resolve(someFigures(fields)));
  return { ...app, answer, fail: () => meanwhile(() => app.server.analytics.reject(noReply())) };
}

const slide = (value: number) =>
  fireEvent.change(screen.getByRole('slider'), { target: { value } });
const figure = (name: string) => screen.getByText(name).nextElementSibling?.textContent;
const totals = () => ['Всего чатов', 'Активных чатов', 'Сообщений сегодня'].map(figure);
const chart = () => screen.getByRole('table', { name: 'Активность чатов' });
const isDimmed = () => chart().closest('[aria-busy="true"]') !== null;

test('Basic shows the fixed figures as a sample, whatever the period', async () => {
  await open('basic');
  expect(screen.getByText('Пример данных')).toBeVisible();
  expect(screen.getByText('Количество чатов за последние 7 дней')).toBeVisible();

  slide(21);
  expect(screen.getByRole('slider', { name: 'Выберите период: 21 день' })).toBeInTheDocument();
  expect(screen.getByText('Количество чатов за последний 21 день')).toBeVisible();
  expect([totals(), isDimmed()]).toEqual([['124', '32', '78'], false]);
  expect(
    within(chart())
      .getAllByRole('cell')
      .map((cell) => cell.textContent),
  ).toEqual(['4 чата', '7 чатов', '5 чатов', '8 чатов', '12 чатов', '3 чата', '2 чата']);
  expect(screen.queryByText('Нагрузка по часам')).toBeNull();
});

test('Extended shows real figures, and dims them until those of a new period come', async () => {
  const { answer, clock } = await open('extended');
  expect(screen.getByText('Загрузка аналитики...')).toBeVisible();
  await answer({ hasSamples: true });
  expect(totals()).toEqual(['40', '9', '15']);
  expect([figure('Обычно'), figure('Почти всегда')]).toEqual(['4 мин', '1 ч 5 мин']);
  expect(screen.getByText(/Чаще всего/)).toHaveTextContent('с 18:00 до 19:00');
  expect(screen.getByText('Включая примеры чатов')).toBeVisible();

  slide(30);
  expect(isDimmed()).toBe(true);
  await meanwhile(() => clock.advance(200));
  await answer({
    days: 30,
    activeChats: 33,
    replyTime: { ...someFigures().replyTime, people: NO_WAITS },
  });
  expect([figure('Активных чатов'), isDimmed()]).toEqual(['33', false]);
  expect(screen.getAllByText('За этот период таких ответов не было')).toHaveLength(2);
  expect(screen.queryByText('Включая примеры чатов')).toBeNull();
});

test('a failure says so and offers a retry, with or without figures on screen', async () => {
  const { answer, fail, clock, user } = await open('extended');
  await fail();
  expect(screen.getByRole('alert')).toHaveTextContent('Не удалось загрузить аналитику');
  await user.click(screen.getByRole('button', { name: 'Повторить' }));
  await answer();

  await meanwhile(() => clock.advance(60_000));
  await fail();
  expect(screen.getByText('Не удалось обновить данные.')).toBeVisible();
  expect(totals()).toEqual(['40', '9', '15']);
});

test('a quiet period says so in place of the charts', async () => {
  const { answer } = await open('extended');
  await answer({ activeChats: 0, hours: [{ hour: 0, messages: 0 }] });
  expect(screen.getByText('За этот период клиенты не писали')).toBeVisible();
  expect(screen.queryByRole('table')).toBeNull();
});

test('leaving the screen cancels its request', async () => {
  const { server, user } = await open('extended');
  await user.click(screen.getByRole('link', { name: 'Чаты' }));
  expect(server.analytics.all.map(({ signal }) => signal?.aborted)).toEqual([true]);
});

test('Extended shows how often the assistant coped alone, and why it called a person', async () => {
  const { answer } = await open('extended');
  const handoffs = [
    { reason: 'unknown', count: 3 },
    { reason: 'complaint', count: 1 },
  ];
  await answer({ activeChats: 9, assistant: { answeredAlone: 6, handoffs } });

  expect(screen.getByText('67%')).toBeVisible();
  expect(screen.getByText('6 из 9 активных чатов')).toBeVisible();
  expect(screen.getByText('Всего 4 раза за период')).toBeVisible();
  expect([figure('Нет ответа в Гиде'), figure('Жалоба')]).toEqual(['3', '1']);
});

const card = (name: string) => screen.getByRole('heading', { name }).parentElement;
const rowsOf = (name: string) =>
  within(screen.getByRole('table', { name }))
    .getAllByRole('row')
    .map((row) => [...row.children].map((cell) => cell.textContent.replace(/\s/g, ' ')).join('|'));

test('the assistant’s instant replies hide neither the people’s nor those who wait', async () => {
  const { answer } = await open('extended');
  const assistant = { count: 500, medianSeconds: 0, p90Seconds: 2 };
  await answer({
    replyTime: { ...someFigures().replyTime, assistant, outsideHours: 2 },
    waiting: { count: 73, medianSeconds: 600, p90Seconds: 900, longestSeconds: 7200 },
  });
  slide(1);

  expect(card('Как быстро отвечает ассистент')).toHaveTextContent('Обычносразу');
  expect(card('Как быстро отвечают люди')).toHaveTextContent(/Обычно4 мин.*Не в счёт 2 ответа/);
  expect(card('Ждут ответа сейчас')).toHaveTextContent(/73Дольше всех2 ч.*10 мин/);
  expect(screen.getByText('Количество чатов за сегодня')).toBeVisible();
});

test('orders are shown by day, channel and operator, with what is left out', async () => {
  const { answer } = await open('extended');
  const sales = { count: 4, revenue: 9000.5, assistant: { count: 1, revenue: 2000 } };
  const operator = { id: '2', name: 'Ольга', isRemoved: true, chats: 3, replies: 8 };
  await answer({
    orders: {
      ...sales,
      cancelled: { count: 1, revenue: 700 },
      samples: 3,
      days: [{ ...sales, day: '2026-03-07' }],
      channels: [{ ...sales, channel: null }],
    },
    operators: [{ ...operator, replyTime: NO_WAITS, orders: { count: 3, revenue: 7000.5 } }],
  });

  expect(rowsOf('Выручка по дням')).toEqual(['7 марта|4 заказа на 9 000,50 ₽']);
  expect(rowsOf('Заказы по каналам')[1]).toBe('Без чата|4|9 000,50 ₽|25%');
  expect(rowsOf('Сотрудники')[1]).toBe('Ольга (учётная запись удалена)|3|8|—|3|7 000,50 ₽');
  expect(card('Заказы')).toHaveTextContent(/отменённые: 1 заказ на 700 ₽.*примеры: 3 заказа/);
});
