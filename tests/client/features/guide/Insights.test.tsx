import { fireEvent, screen, within } from '@testing-library/react';
import type { Insights } from '../../../../src/client/model/ports/guide';
import { noReply } from '../../../support/client/builders';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

async function openGuide(found: Partial<Insights> = {}) {
  const app = renderApp('extended', '/guide');
  await screen.findByRole('heading', { name: 'Условия доставки' });
  await meanwhile(() => app.server.insights.resolve({ unanswered: [], conflicts: [], ...found }));
  return app;
}
const column = () => screen.getByRole('complementary');

test('a check shows the verdict and why, until the question or the Guide changes', async () => {
  const { user, server, socket } = await openGuide();
  await user.type(screen.getByLabelText('Вопрос клиента'), 'Есть фикус?{Enter}');
  await meanwhile(() => server.preview.reject(noReply()));
  expect(column()).toHaveTextContent('Не удалось проверить. Нет связи с сервером.');

  await user.click(screen.getByRole('button', { name: 'Проверить' }));
  await meanwhile(() =>
    server.preview.resolve({
      decision: 'handoff',
      reason: 'unknown',
      text: '',
      sources: [],
      candidates: ['record-1'],
      engine: 'builtin',
      explanation: 'Про фикус ничего нет.',
    }),
  );
  expect(column()).toHaveTextContent(
    /позовёт человека.*Про фикус ничего нет\..*Ближе всего:Время работы/,
  );

  await meanwhile(() => socket.push({ records: [{ remove: 'record-1' }] }));
  expect(column()).not.toHaveTextContent('позовёт человека');
});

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
    conflicts: [{ kind: 'hours', entries }],
  });
  await user.click(screen.getByRole('button', { name: 'Редактировать «Время работы»' }));
  expect(screen.getByRole('textbox', { name: 'Содержание' })).toHaveDisplayValue(/^Мы работаем/);

  await meanwhile(() => socket.push({ examples: [{ remove: 'example-1' }] }));
  await meanwhile(() => clock.advance(300));
  await meanwhile(() => server.insights.resolve({ unanswered: [], conflicts: [] }));
  expect(screen.queryByText(/Противоречие/)).toBeNull();
});

test('a dated record needs both days, in order', async () => {
  const { user } = await openGuide();
  await user.click(screen.getByRole('button', { name: 'Добавить' }));
  const dialog = within(screen.getByRole('dialog'));
  const fill = (label: string, value: string) =>
    fireEvent.change(dialog.getByLabelText(label), { target: { value } });
  fill('Заголовок', 'Доставка в праздник');
  fill('Содержание', '700 ₽');
  const type = async (name: RegExp, digits: string) =>
    user.type(await dialog.findByRole('spinbutton', { name }), digits);
  await type(/день.*Действует с/, '07032099');
  expect(dialog.getByRole('button', { name: 'Добавить' })).toBeDisabled();
  await type(/день.*Действует по/, '06032099');
  expect(dialog.getByRole('button', { name: 'Добавить' })).toBeDisabled();
  await type(/день.*Действует по/, '08');
  await user.click(dialog.getByRole('button', { name: 'Добавить' }));
  expect(await screen.findByText(/7\s?–\s?8 марта 2099/)).toBeInTheDocument();
});
