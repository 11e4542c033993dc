import { screen, waitFor, within } from '@testing-library/react';
import { aChat, aPage } from '../../../support/client/builders';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

async function openGuide() {
  const app = renderApp('basic', '/guide');
  await screen.findByRole('heading', { name: 'Условия доставки' });
  const press = (name: string | RegExp, scope: HTMLElement = document.body) =>
    app.user.click(within(scope).getAllByRole('button', { name })[0]!);
  return { ...app, press };
}
const cards = () =>
  screen.queryAllByRole('heading', { level: 3 }).map((title) => title.textContent);
const dialogCloses = () => waitFor(() => expect(screen.getByRole('tablist')).toBeVisible());

test('the tag filter takes any of its tags, and «Сбросить» shows only while it is on', async () => {
  const { press } = await openGuide();
  expect(screen.queryByText('Сбросить')).toBeNull();

  await press('Уход');
  expect(cards()).toEqual(['Нет записей в базе знаний']);
  await press('Время работы');
  expect(cards()).toEqual(['Время работы']);
  await press('Сбросить');
  expect(cards()).toEqual(['Условия доставки', 'Время работы']);
});

test('a record needs a title and content, and a closed dialog forgets them', async () => {
  const { press, user, toasts } = await openGuide();
  await press('Добавить');
  await user.type(screen.getByLabelText('Заголовок'), 'Забыть');
  await press('Отмена');
  await dialogCloses();

  await press('Добавить');
  const dialog = screen.getByRole('dialog', { name: 'Добавить запись' });
  await user.type(screen.getByLabelText('Заголовок'), 'Пионы');
  await user.type(screen.getByLabelText('Содержание'), '  ');
  expect(within(dialog).getByRole('button', { name: 'Добавить' })).toBeDisabled();
  await user.type(screen.getByLabelText('Содержание'), 'С мая');
  await press('Добавить', dialog);
  await dialogCloses();

  expect(cards()[0]).toBe('Пионы');
  expect(toasts).toMatchObject([{ title: 'Добавлено', text: 'Новая запись успешно создана' }]);
});

test('in Basic, Escape closes the new record’s dialog from its first field without asking', async () => {
  const { press, user } = await openGuide();
  await press('Добавить');
  await user.type(screen.getByLabelText('Заголовок'), 'Пионы{Escape}');
  await dialogCloses();
});

test('a record is deleted only after its confirmation', async () => {
  const { press, toasts } = await openGuide();
  await press(/^Удалить запись/);
  const dialog = screen.getByRole('alertdialog', { name: 'Подтверждение удаления' });
  expect(dialog).toHaveTextContent(
    'Вы уверены, что хотите удалить эту запись? Это действие нельзя отменить.',
  );
  await press('Удалить', dialog);
  await dialogCloses();

  expect(cards()).toEqual(['Время работы']);
  expect(toasts).toMatchObject([{ title: 'Удалено', text: 'Запись успешно удалена' }]);
});

test('an example is added at the end, edited and deleted, each with its toast', async () => {
  const { press, user, toasts } = await openGuide();
  await user.click(screen.getByRole('tab', { name: 'Обучающие примеры' }));
  await press('Добавить');
  await user.type(screen.getByLabelText('Запрос пользователя'), 'Карты берёте?');
  await user.type(screen.getByLabelText('Ответ бота'), 'Да');
  expect(screen.getByRole('button', { name: 'Сохранить' })).toBeDisabled();
  await press(/Категория/);
  await user.click(screen.getByRole('option', { name: 'Оплата' }));
  await user.click(await screen.findByRole('button', { name: 'Сохранить' }));
  await dialogCloses();
  expect(cards()).toEqual(['Частые вопросы', 'Доставка', 'Оплата']);

  await press('Редактировать пример «Карты берёте?»');
  expect(screen.getByRole('dialog', { name: 'Редактировать пример' })).toBeVisible();
  await press('Сохранить');
  await dialogCloses();
  await press('Удалить пример «Карты берёте?»');
  expect(screen.getByRole('alertdialog')).toHaveTextContent(
    'Вы уверены, что хотите удалить этот пример? Это действие нельзя отменить.',
  );
  await press('Удалить');
  await dialogCloses();

  expect(toasts.map(({ title, text }) => `${title} / ${text}`)).toEqual([
    'Пример добавлен / Новый обучающий пример был успешно добавлен',
    'Пример обновлен / Обучающий пример был успешно обновлен',
    'Пример удален / Обучающий пример был успешно удален',
  ]);
});

test('the search covers both tabs', async () => {
  const { user, press } = await openGuide();
  await user.type(screen.getByRole('searchbox'), 'ГРАФИК');
  expect(cards()).toEqual(['Ничего не найдено']);

  await press('Найдено в разделе «Обучающие примеры»: 1');
  expect(cards()).toEqual(['Частые вопросы']);
});

test('the panel beside a chat adds a record’s text to the draft', async () => {
  const { server, user } = renderApp('basic', '/?chat=a');
  await meanwhile(() => server.list.resolve(aPage([aChat()])));
  const composer = await screen.findByRole('textbox', { name: 'Сообщение' });
  await user.type(composer, 'Добрый день!');
  await user.click(screen.getByRole('button', { name: 'База знаний' }));
  await user.click(
    await screen.findByRole('button', { name: 'Вставить в сообщение: Время работы' }),
  );

  expect(composer).toHaveDisplayValue(/^Добрый день!\nМы работаем/);
  expect(composer).toHaveFocus();
});
