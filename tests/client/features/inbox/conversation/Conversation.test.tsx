import { fireEvent, screen, within } from '@testing-library/react';
import type { Message } from '../../../../../src/client/model/message';
import {
  aChat,
  aMessage,
  aPage,
  httpError,
  noReply,
  NOW,
} from '../../../../support/client/builders';
import { meanwhile, renderApp } from '../../../../support/dom/render-app';

const HOUR = 3_600_000;

async function openChat(oldestFirst: Message[] = [aMessage()]) {
  const app = renderApp('basic', '/?chat=a');
  await meanwhile(() => app.server.list.resolve(aPage([aChat({ name: '+7 900 111-22-33' })])));
  await meanwhile(() => app.server.details.resolve({ contactName: 'Анна' }));
  await meanwhile(() => app.server.messages.resolve(aPage(oldestFirst.toReversed())));
  return { ...app, composer: await screen.findByRole('textbox', { name: 'Сообщение' }) };
}
const log = () => within(screen.getByRole('log'));
const days = () =>
  log()
    .getAllByRole('heading')
    .map((heading) => heading.textContent);

test('the header has the number, the contact’s name and sample tags', async () => {
  await openChat();
  const pane = within(screen.getByRole('region', { name: 'Переписка' }));
  expect(pane.getByRole('heading', { name: '+7 900 111-22-33' })).toBeVisible();
  expect(pane.getByText('Анна')).toBeVisible();
  expect(pane.getByRole('group', { name: 'Примеры тегов' })).toHaveTextContent('Постоянный клиент');
});

test.each([
  ['extended', 1, '+79000000108', '+7 900 000-01-08'],
  ['extended', 1, '+375290000108', '+375290000108'],
  ['basic', 0, '+79000000108', '+79000000108'],
] as const)(
  'in %s, at version %d, the header shows %s as %s',
  async (mode, version, phone, name) => {
    const { server } = renderApp(mode, '/?chat=a');
    await meanwhile(() => server.list.resolve(aPage([aChat({ phone, version })])));
    expect(await screen.findByRole('heading', { name })).toBeVisible();
  },
);

test('messages fall into days, and «Сегодня» becomes «Вчера» at midnight', async () => {
  const { clock } = await openChat([
    aMessage({ id: '1', timestamp: NOW - 72 * HOUR }),
    aMessage({ id: '2', timestamp: NOW - 24 * HOUR }),
    aMessage({ id: '3', timestamp: null }),
    aMessage({ id: '4', timestamp: NOW - 3 * HOUR }),
  ]);
  expect(days()).toEqual([expect.stringMatching(/^4 марта 2026/), 'Вчера', 'Сегодня']);
  expect(log().getByText('09:00')).toBeVisible();
  expect(screen.getByRole('log')).not.toHaveTextContent('Invalid');

  await meanwhile(() => clock.advance(12 * HOUR));
  expect(days().at(-1)).toBe('Вчера');
});

test('only http(s) addresses become links; markup stays text', async () => {
  const content = '<img src=x> javascript:alert(1) **x** «https://shop.example/a_b».';
  await openChat([aMessage({ content })]);

  const link = log().getByRole('link');
  expect(link).toHaveAttribute('href', 'https://shop.example/a_b');
  expect(link).toHaveAttribute('target', '_blank');
  expect(link.parentElement).toHaveTextContent(content);
  expect(screen.getByRole('log').querySelector('img')).toBeNull();
});

test('Enter sends once, Shift+Enter breaks the line, and blank text cannot be sent', async () => {
  const { user, server, composer } = await openChat();
  await user.type(composer, '  {Enter}');
  expect(screen.getByRole('button', { name: 'Отправить' })).toBeDisabled();

  await user.type(composer, 'Да{Shift>}{Enter}{/Shift}есть{Enter}{Enter}');
  expect(server.send.args()).toEqual([[expect.objectContaining({ content: 'Да\nесть' })]]);
  expect(composer).toHaveValue('');
});

test('the composer shows that it is sending, and takes the next reply meanwhile', async () => {
  const { user, server, composer } = await openChat();
  await user.type(composer, 'Первое{Enter}Второе');
  expect(screen.getByRole('progressbar', { name: 'Отправка ответа' })).toBeInTheDocument();
  expect(screen.getByRole('button', { name: 'Отправить' })).toBeEnabled();

  await meanwhile(() => server.send.resolve(null));
  expect(screen.queryByRole('progressbar')).toBeNull();
  expect(composer).toHaveValue('Второе');
});

test('Enter sends nothing while an input method is composing', async () => {
  const { user, server, composer } = await openChat();
  await user.type(composer, 'ni');
  await meanwhile(() => fireEvent.keyDown(composer, { key: 'Enter', isComposing: true }));
  await meanwhile(() => fireEvent.keyDown(composer, { key: 'Enter', keyCode: 229 }));

  expect(server.send.args()).toEqual([]);
  expect(composer).toHaveValue('ni');
});

test('an oversized message is held back with the limit named, and keeps its text', async () => {
  const { composer, user, server } = await openChat();
  fireEvent.change(composer, { target: { value: 'я'.repeat(16_001) } });
  await user.keyboard('{Enter}');

  expect(screen.getByRole('alert')).toHaveTextContent('до 16 000 символов');
  expect(composer).toHaveValue('я'.repeat(16_001));
  expect(server.send.args()).toEqual([]);
});

test('a failed message stays, in the chat and on its row, until it is discarded', async () => {
  const { user, server, composer } = await openChat();
  await user.type(composer, 'Букет готов{Enter}');
  await meanwhile(() => server.send.reject(httpError()));
  expect(log().getByText('Не отправлено')).toBeVisible();
  expect(screen.getByRole('button', { name: /\+7 900/ })).toHaveTextContent('Не отправлено');

  await user.click(log().getByRole('button', { name: 'Повторить' }));
  await meanwhile(() => server.send.reject(noReply()));
  expect(log().getByText('Неизвестно, отправлено ли')).toBeVisible();

  await user.click(log().getByRole('button', { name: 'Удалить' }));
  expect(screen.queryByText('Букет готов')).toBeNull();
});

test('the attach control takes images and says that sending them is not ready', async () => {
  const { user, toasts } = await openChat();
  const picker = document.querySelector<HTMLInputElement>('input[type=file]')!;
  expect(picker.accept).toBe('image/*');

  await user.upload(picker, new File(['x'], 'roses.png', { type: 'image/png' }));
  expect(toasts).toMatchObject([
    { title: 'Изображение выбрано', text: 'Функция загрузки изображений в разработке' },
  ]);
});

test('a real chat whose messages fail gets a notice and a retry, never demo data', async () => {
  const { server, user } = renderApp('basic', '/?chat=a');
  await meanwhile(() => server.list.resolve(aPage([aChat()])));
  await meanwhile(() => server.details.reject(noReply()));
  await meanwhile(() => server.messages.reject(noReply()));
  expect(await screen.findByRole('alert')).toHaveTextContent('Не удалось загрузить сообщения.');
  expect(screen.getByRole('heading', { name: 'Анна' })).toBeVisible();
  expect(screen.queryByRole('log')).toBeNull();

  await user.click(screen.getByRole('button', { name: 'Повторить' }));
  await meanwhile(() => server.messages.resolve(aPage([aMessage({ content: 'Есть розы?' })])));
  expect(log().getByText('Есть розы?')).toBeVisible();
});
