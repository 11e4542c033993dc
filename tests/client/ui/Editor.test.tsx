import { screen, waitFor } from '@testing-library/react';
import { aChat, aPage } from '../../support/client/builders';
import { meanwhile, renderApp } from '../../support/dom/render-app';

const question = () => screen.queryByRole('alertdialog', { name: 'Закрыть без сохранения?' });

test.each([
  ['a new record', '/guide', 'Добавить', 'Заголовок'],
  ['a record', '/guide', 'Редактировать запись «Время работы»', 'Содержание'],
  ['an example', '/guide', 'Создать пример: Есть фикус?', 'Ответ бота'],
  ['a customer’s card', '/?chat=a', 'Редактировать карточку клиента', 'Заметка'],
])('in Extended, Escape asks before it discards changes to %s', async (_, path, opener, label) => {
  const { user, server } = renderApp('extended', path);
  const press = async (name: string) => user.click(await screen.findByRole('button', { name }));
  const field = () => screen.findByRole('textbox', { name: label });
  await meanwhile(() => server.list.resolve(aPage([aChat()])));
  if (path === '/guide') {
    await screen.findByRole('heading', { name: 'Условия доставки' });
    const unanswered = [{ id: '7', question: 'Есть фикус?', variants: [], count: 1 }];
    await meanwhile(() => server.insights.resolve({ unanswered, conflicts: [] }));
  }
  await press(opener);
  await user.type(await field(), 'Пионы{Escape}');
  expect(question()).toBeInTheDocument();

  await press('Вернуться');
  await waitFor(() => expect(question()).toBeNull());
  expect(await field()).toHaveDisplayValue(/Пионы$/);

  await user.type(await field(), '{Escape}');
  await press('Не сохранять');
  await waitFor(() => expect(screen.queryByDisplayValue(/Пионы$/)).toBeNull());
});
