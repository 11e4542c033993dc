import { fireEvent, screen, within } from '@testing-library/react';
import { someFigures } from '../../../support/client/analytics-builder';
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
    firstReply: { count: 0, medianSeconds: null, p90Seconds: null },
  });
  expect([figure('Активных чатов'), isDimmed()]).toEqual(['33', false]);
  expect(screen.getByText('За этот период ответов клиентам ещё не было')).toBeVisible();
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
