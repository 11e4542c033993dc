import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { App } from '../../../../src/client/app/App';
import { createAppMachine } from '../../../../src/client/app/app.machine';
import type { Credentials, Session } from '../../../../src/client/model/ports/shop';
import { aChat, aPage, httpError, noReply, NOW } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { fakeRequests } from '../../../support/client/fake-requests';
import { start } from '../../../support/client/start';
import { meanwhile } from '../../../support/dom/render-app';

const olga: Session = { required: true, operator: { name: 'Ольга' } };
const offlineNotice = () => screen.queryByText(/Новые сообщения появятся/);
const composer = () => screen.findByRole('textbox', { name: 'Сообщение' });

/** Ольга is writing to a waiting customer when the server ends her session. */
async function expireMidDraft() {
  const read = fakeRequests<[], Session>('read');
  const signIn = fakeRequests<[Credentials], Session>('signIn');
  let doubt = () => {};
  const fakes = fakePorts('extended');
  fakes.extended.session = {
    read: read.call,
    signIn: signIn.call,
    signOut: async () => {},
    watchExpiry: (listener) => ((doubt = listener), () => {}),
  };
  fakes.router.show('chats', 'a');
  const app = start(createAppMachine, {}, fakes);
  render(<App app={app.actor} />);
  const user = userEvent.setup();
  const chats = aPage([aChat({ position: 1, waitingSince: NOW })]);
  await meanwhile(async () => {
    await read.resolve(olga);
    await app.server.list.resolve(chats);
    await app.server.waiting.resolve(chats);
    app.socket.push();
  });
  await user.type(await composer(), 'Букет готов');
  expect(document.title).toBe('(1) Прилавок');

  await meanwhile(() => (doubt(), app.socket.close()));
  expect(offlineNotice()).toBeNull();
  await meanwhile(() => read.resolve({ required: true, operator: null }));
  await user.type(await screen.findByLabelText('Пароль'), 'пионы-2026{Enter}');
  return { ...app, signIn };
}

test('an ended session leaves nothing of the shop on screen, and no socket to ring from', async () => {
  const { socket, clock } = await expireMidDraft();
  await meanwhile(() => clock.increment(60_000));
  expect(screen.getByText(/Сеанс закончился/)).toBeVisible();
  expect(document.body).not.toHaveTextContent(/Анна|Букет/);
  expect(document.title).toBe('Вход · Прилавок');
  expect(socket.connections).toHaveLength(1);
});

test('signing in again brings back the chat and its draft, with no notice or toast', async () => {
  const { signIn, socket, toasts } = await expireMidDraft();
  await meanwhile(() => signIn.resolve(olga));
  expect(signIn.args()).toEqual([[{ name: 'Ольга', password: 'пионы-2026' }]]);
  expect(await composer()).toHaveValue('Букет готов');
  expect(socket.connections).toEqual([null, 1]);
  expect(offlineNotice()).toBeNull();
  expect(toasts).toEqual([]);
});

test.each([
  ['Неверный пароль.', httpError(401, 'Неверный пароль.', 'wrong_credentials')],
  ['Слишком много попыток.', httpError(429, 'Слишком много попыток.', 'too_many_requests')],
  ['Нет связи с сервером.', noReply()],
])('a failed sign-in says «%s»', async (sentence, error) => {
  const { signIn } = await expireMidDraft();
  await meanwhile(() => signIn.reject(error));
  expect(screen.getByText(sentence).closest('[role=alert]')).toBeVisible();
  expect(screen.getByLabelText('Имя')).toHaveValue('Ольга');
});
