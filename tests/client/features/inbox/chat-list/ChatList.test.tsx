import { screen } from '@testing-library/react';
import { aChat, aPage, httpError, noReply } from '../../../../support/client/builders';
import { meanwhile, renderApp } from '../../../../support/dom/render-app';

const anna = aChat({ id: 'a', name: 'Анна', unreadCount: 3 });
const boris = aChat({
  id: 'b',
  name: 'Борис',
  aiEnabled: false,
  lastMessage: { content: 'Есть ПИОНЫ?', timestamp: null },
});

async function withRows() {
  const app = renderApp();
  await meanwhile(() => app.server.list.resolve(aPage([anna, boris])));
  return app;
}
const rowNames = () => screen.queryAllByRole('switch').map((one) => one.getAttribute('aria-label'));

test('says that it is loading, then that there are no chats', async () => {
  const { server } = renderApp();
  expect(screen.getByText('Загрузка чатов...')).toBeVisible();

  await meanwhile(() => server.list.resolve(aPage()));
  expect(screen.getByText('Нет доступных чатов')).toBeVisible();
});

test('a row has a badge only while something is unread', async () => {
  await withRows();
  expect(screen.getByRole('button', { name: /Анна/ })).toHaveTextContent('Непрочитанных: 3');
  expect(screen.getByRole('button', { name: /Борис/ })).not.toHaveTextContent('Непрочитанных');
});

test('the switch moves at once and opens nothing', async () => {
  jest.spyOn(console, 'error').mockImplementationOnce(() => {});
  const { user, server } = await withRows();
  await user.click(screen.getByRole('switch', { name: 'AI в чате Борис' }));

  expect(screen.getByRole('switch', { name: 'AI в чате Борис' })).toBeChecked();
  expect(server.setAi.args()).toEqual([['b', true]]);
  expect(screen.getByText('Выберите чат для начала работы')).toBeVisible();

  await meanwhile(() => server.setAi.reject(httpError()));
  expect(screen.getByRole('switch', { name: 'AI в чате Борис' })).not.toBeChecked();
});

test('search narrows the rows by name or last message, in any case', async () => {
  const { user } = await withRows();
  const box = screen.getByPlaceholderText('Поиск чатов...');

  await user.type(box, 'пион');
  expect(rowNames()).toEqual(['AI в чате Борис']);

  await user.type(box, 'ъ');
  expect(screen.getByText('Нет чатов, соответствующих поиску')).toBeVisible();
});

test('a refusal shows its reason, a retry and an offer of demo chats', async () => {
  const { server, user } = renderApp();
  await meanwhile(() => server.list.reject(httpError(500, 'Сбой')));
  expect(screen.getByRole('alert')).toHaveTextContent('Не удалось загрузить чаты');
  expect(screen.getByRole('alert')).toHaveTextContent('Ошибка запроса: 500 Error. Сбой');
  expect(rowNames()).toEqual([]);

  await user.click(screen.getByRole('button', { name: 'Показать демо-чаты' }));
  expect(screen.getAllByText('Демо')).toHaveLength(3);

  await user.click(screen.getByRole('button', { name: 'Повторить' }));
  await meanwhile(() => server.list.resolve(aPage([anna])));
  expect(rowNames()).toEqual(['AI в чате Анна']);
});

test('rows stay under the error when a poll fails', async () => {
  const { server, clock } = await withRows();
  await meanwhile(() => clock.advance(30_000));
  await meanwhile(() => server.list.reject(noReply()));

  expect(screen.getByRole('alert')).toHaveTextContent('Не удалось загрузить чаты');
  expect(rowNames()).toEqual(['AI в чате Анна', 'AI в чате Борис']);
});

test('the open chat is in the address, and Back closes it and refocuses its row', async () => {
  const { user } = await withRows();
  await user.click(screen.getByRole('button', { name: /Борис/ }));
  expect(await screen.findByText('ID чата: b')).toBeVisible();
  expect(window.location.search).toBe('?chat=b');

  await user.click(screen.getByRole('button', { name: 'Назад к списку чатов' }));
  expect(window.location.search).toBe('');
  expect(screen.getByRole('button', { name: /Борис/ })).toHaveFocus();

  await user.keyboard('{ArrowUp}');
  expect(screen.getByRole('button', { name: /Анна/ })).toHaveFocus();
});

test('the way back from another screen leads to the chat that was open', async () => {
  const { user } = await withRows();
  await user.click(screen.getByRole('button', { name: /Борис/ }));
  await user.click(screen.getByRole('link', { name: 'Гид' }));
  expect(screen.getByRole('link', { name: 'Чаты' })).toHaveAttribute('href', '/?chat=b');
});
