import { aChat, aPage, NOW } from '../../../../support/client/builders';
import { startApp } from '../../../../support/client/start-app';

const waiting = (id: string, version = 1) =>
  aChat({ id, name: id, position: version, version, waitingSince: NOW });

function startAlerts(settings = { sound: true, desktop: true }) {
  const app = startApp('extended');
  Object.assign(app.alerts.settings, settings);
  return {
    ...app,
    ...app.alerts,
    hear: (...ids: string[]) =>
      app.socket.push({ chats: ids.map((id) => ({ put: waiting(id, 2) })) }),
  };
}

test('a new wait rings and notifies once, and a click opens its chat', async () => {
  const { server, hear, clock, rung, shown, conversation } = startAlerts();
  await server.waiting.resolve(aPage());
  hear('Вера');
  hear('Вера');
  clock.increment(3_000);
  expect(rung).toHaveLength(1);
  expect(shown).toMatchObject([{ title: 'Вера: ждёт ответа', text: 'Здравствуйте!' }]);
  shown[0]?.onOpen();
  expect(conversation().chatId).toBe('Вера');
});

test('nothing calls while both switches are off', async () => {
  const { server, hear, rung, shown } = startAlerts({ sound: false, desktop: false });
  await server.waiting.resolve(aPage());
  hear('Вера');
  expect([rung, shown]).toEqual([[], []]);
});

test('a wait that was there at load calls nobody, even when its chat changes', async () => {
  const { server, hear, rung, shown } = startAlerts();
  await server.waiting.resolve(aPage([waiting('Вера')]));
  hear('Вера');
  expect([rung, shown]).toEqual([[], []]);
});

test('a catch-up of 30 waits is one sound and two notifications; the next wait rings again', async () => {
  const { server, hear, clock, rung, shown } = startAlerts();
  await server.waiting.resolve(aPage());
  hear(...Array.from({ length: 30 }, (_, index) => `Клиент ${index}`));
  clock.increment(3_000);
  expect(rung).toHaveLength(1);
  expect(shown).toMatchObject([{}, { title: 'Ждут ответа: ещё 29' }]);

  hear('Вера');
  clock.increment(3_000);
  expect([rung.length, shown.length]).toEqual([2, 3]);
});

test.each([
  [true, 'idle'],
  [false, 'refused'],
])('desktop notifications follow the permission: %s', async (isGranted, state) => {
  const { inbox, permission, settings } = startAlerts({ sound: false, desktop: false });
  const { alerts } = inbox().team!;
  alerts.send({ type: 'dialog.open' });
  alerts.send({ type: 'desktop.set', isOn: true });
  await permission.resolve(isGranted);
  expect(alerts.getSnapshot().value).toEqual({ open: state });
  expect(settings).toEqual({ sound: false, desktop: isGranted });
});
