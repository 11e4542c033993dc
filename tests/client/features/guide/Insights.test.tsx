import { act, fireEvent, screen, within } from '@testing-library/react';
import type { UserEvent } from '@testing-library/user-event';
import type { Insights } from '../../../../src/client/model/ports/guide';
import { aPreview } from '../../../support/client/builders';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

async function openGuide(found: Partial<Insights> = {}) {
  const app = renderApp('extended', '/guide');
  await screen.findByRole('heading', { name: 'Условия доставки' });
  await meanwhile(() => app.server.insights.resolve({ unanswered: [], conflicts: [], ...found }));
  return app;
}
const column = () => screen.getByRole('complementary');

test('an unanswered question can be hidden, or opens a prefilled example', async () => {
  const { user, server } = await openGuide({
    unanswered: [{ id: '7', question: 'Есть фикус?', variants: [], count: 3 }],
  });
  expect(column()).toHaveTextContent('3 раза');
  await user.click(screen.getByRole('button', { name: 'Скрыть: Есть фикус?' }));
  expect(server.dismiss.args()).toEqual([['7']]);

  await user.click(screen.getByRole('button', { name: 'Создать пример: Есть фикус?' }));
  expect(screen.getByLabelText('Запрос пользователя')).toHaveValue('Есть фикус?');
});

test('a conflict leads to the editor of either side, and is looked for again after an edit', async () => {
  const entries = [
    { id: 'record-1', statement: 'до 21:00' },
    { id: 'example-1', statement: 'до 20:00' },
  ];
  const { user, server, socket, clock } = await openGuide({
    conflicts: [{ id: 'c', kind: 'hours', entries }],
  });
  await user.click(screen.getByRole('button', { name: 'Редактировать «Время работы»' }));
  expect(screen.getByRole('textbox', { name: 'Содержание' })).toHaveDisplayValue(/^Мы работаем/);

  await meanwhile(() => socket.push({ examples: [{ remove: 'example-1' }] }));
  await meanwhile(() => clock.advance(300));
  await meanwhile(() => server.insights.resolve({ unanswered: [], conflicts: [] }));
  expect(screen.queryByText(/Противоречие/)).toBeNull();
});

/** Opens a new record's form with these texts. `type` presses keys from a date's first part on. */
async function aRecordForm(user: UserEvent, title: string, content: string) {
  await user.click(screen.getByRole('button', { name: 'Добавить' }));
  const dialog = within(screen.getByRole('dialog'));
  fireEvent.change(dialog.getByLabelText('Заголовок'), { target: { value: title } });
  fireEvent.change(dialog.getByLabelText('Содержание'), { target: { value: content } });
  async function type(end: 'с' | 'по', keys: string, part = 'день') {
    const name = new RegExp(`${part}.*Действует ${end}`);
    const segment = await dialog.findByRole('spinbutton', { name }, { timeout: 20_000 });
    act(() => segment.focus());
    await user.keyboard(keys);
  }
  return { dialog, type, add: dialog.getByRole('button', { name: 'Добавить' }) };
}

test('a dated record needs both days, whole and in order', async () => {
  const { user } = await openGuide();
  const { type, add } = await aRecordForm(user, 'Доставка в праздник', '700 ₽');
  await type('с', '0703');
  expect(add).toBeDisabled();
  await type('с', '2099', 'год');
  for (const keys of ['06032099', '080327']) {
    expect(add).toBeDisabled();
    await type('по', keys);
  }
  expect(add).toBeDisabled();
  await type('по', '{Backspace}{Backspace}2099', 'год');
  expect(add).toBeEnabled();
  await type('по', '{Backspace}');
  expect(add).toBeDisabled();
  await type('по', '08');
  await user.click(add);
  expect(await screen.findByText(/7\s?–\s?8 марта 2099/)).toBeInTheDocument();
});

test('a conflict with the settings names them, and can be dismissed', async () => {
  const entries = [
    { id: 'settings:hours', statement: 'в субботу выходной' },
    { id: 'record-1', statement: 'до 21:00' },
  ];
  const { user, server } = await openGuide({ conflicts: [{ id: 'c', kind: 'hours', entries }] });
  expect(screen.getByText('«Часы работы» в настройках — в субботу выходной')).toBeVisible();
  await user.click(screen.getByRole('button', { name: 'Это не ошибка' }));
  expect(server.dismissConflict.args()).toEqual([['c']]);
});

test('a dated record is offered what to replace, and keeps the owner’s choice', async () => {
  const { user, server } = await openGuide();
  const { dialog, type } = await aRecordForm(user, 'Санитарный день', 'Закрыто');
  await type('с', '07032099');
  await type('по', '07032099');
  await meanwhile(() => server.suggestReplaced.resolve(['settings:hours', 'record-1']));
  await user.click(dialog.getByRole('checkbox', { name: /^Время работы/, checked: true }));
  await user.click(dialog.getByRole('checkbox', { name: /^Стоимость доставки/, checked: false }));
  expect(fireEvent(window, new Event('beforeunload', { cancelable: true }))).toBe(false);

  await user.click(dialog.getByRole('button', { name: 'Добавить' }));
  await screen.findByText('Заменяет: «Часы работы» из настроек, «Стоимость доставки» из настроек');
  expect(fireEvent(window, new Event('beforeunload', { cancelable: true }))).toBe(true);
});

test('a changed figure shows who still holds the old one, until that is mended', async () => {
  const { user, server, socket } = await openGuide();
  await user.click(screen.getByRole('button', { name: 'Редактировать запись «Условия доставки»' }));
  fireEvent.change(screen.getByLabelText('Содержание'), { target: { value: '400 ₽' } });
  await user.click(screen.getByRole('button', { name: 'Сохранить' }));
  expect(server.oldFigures.args()).toEqual([
    [{ id: 'record-2', before: expect.stringContaining('350 рублей') }],
  ]);
  await meanwhile(() => server.oldFigures.resolve([{ id: 'example-2', statement: '350 рублей' }]));
  expect(
    screen.getByRole('button', { name: 'Редактировать «Сколько стоит доставка?»' }),
  ).toBeVisible();

  await meanwhile(() => socket.push({ examples: [{ remove: 'example-2' }] }));
  await meanwhile(() => server.oldFigures.resolve([]));
  expect(screen.queryByText(/Прежняя цифра/)).toBeNull();
});

test('a saved example whose question would get another answer says why', async () => {
  const { user, server } = await openGuide({
    unanswered: [{ id: '7', question: 'Позовите флориста', variants: [], count: 1 }],
  });
  await user.click(screen.getByRole('button', { name: /^Создать пример/ }));
  fireEvent.change(screen.getByLabelText('Ответ бота'), { target: { value: 'Уже идёт' } });
  await user.click(screen.getByRole('button', { name: 'Сохранить' }));
  expect(server.preview.args()).toEqual([[{ text: 'Позовите флориста' }]]);
  await meanwhile(() =>
    server.preview.resolve(
      aPreview({ reason: 'person', explanation: 'Клиент просит позвать человека.' }),
    ),
  );
  expect(await screen.findByText('Клиент просит позвать человека.')).toBeInTheDocument();

  await user.click(screen.getByRole('button', { name: 'Изменить пример' }));
  expect(await screen.findByLabelText('Ответ бота')).toHaveValue('Уже идёт');
});

test('the question before a deletion names the entry', async () => {
  const { user } = await openGuide();
  await user.click(screen.getByRole('button', { name: 'Удалить запись «Время работы»' }));
  expect(screen.getByRole('alertdialog')).toHaveTextContent('«Время работы»');
});
