import { screen, waitFor, within } from '@testing-library/react';
import type { DataFacts } from '../../../../src/client/model/ports/data';
import type { Role } from '../../../../src/contract/session';
import {
  aMessage,
  aPage,
  aShop,
  aWholeShop,
  httpError,
  noReply,
} from '../../../support/client/builders';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

const SLOW = { timeout: 20_000 };
const sessionOf = (role: Role) => ({ required: true, operator: { id: '1', name: 'Вера', role } });
const card = (name: string) => screen.getByRole('region', { name });

async function openAs(role: Role, section = 'data') {
  const app = renderApp('extended', `/settings/${section}`);
  const { readSettings, readSession } = app.server;
  await waitFor(() => expect(readSettings.open()).toHaveLength(1), SLOW);
  await meanwhile(async () => {
    await readSettings.resolve(aWholeShop({ timezone: 'Asia/Omsk' }));
    for (const request of readSession.open()) await request.resolve(sessionOf(role));
  });
  await screen.findByRole('navigation', { name: 'Разделы настроек' }, SLOW);
  return app;
}

test('order taking is switched at once, and goes back if that fails', async () => {
  const { server, user } = await openAs('owner', 'assistant');
  const control = screen.getByRole('switch', { name: 'Ассистент принимает заказы' });
  await user.click(control);
  expect(control).not.toBeChecked();
  await meanwhile(() => server.changeSettings.reject(noReply()));
  expect(control).toBeChecked();
  expect(card('Приём заказов')).toHaveTextContent(/нужен каталог.*Не удалось переключить/);

  await user.click(control);
  expect(server.changeSettings.args().at(-1)).toEqual([{ takesOrders: false }, null]);
  await meanwhile(() => server.changeSettings.resolve(aWholeShop({ takesOrders: false })));
  expect(control).not.toBeChecked();
});

describe('«Данные»', () => {
  const facts = (dailyBackup: Partial<DataFacts['dailyBackup']> = {}): DataFacts => ({
    bytes: { database: 3 * 2 ** 20, files: 0, backups: 2 ** 20, free: 20 * 2 ** 30 },
    dailyBackup: { enabled: true, last: null, failure: null, ...dailyBackup },
  });

  it("shows the disk, and a failed backup beside the last good one, on the shop's clock", async () => {
    const { server, user } = await openAs('owner');
    await meanwhile(() => server.readData.reject(noReply()));
    await user.click(screen.getByRole('button', { name: 'Повторить' }));
    const last = { at: '2027-03-07T01:00:00Z', bytes: 2 ** 20 };
    const failure = { at: '2027-03-08T01:00:00Z', cause: 'На диске нет места.' };
    await meanwhile(() => server.readData.resolve(facts({ last, failure })));

    expect(card('Место на диске')).toHaveTextContent(/Переписка и настройки3 МБ.*Свободно20 ГБ/);
    expect(card('Ежедневная резервная копия')).toHaveTextContent(
      /8 марта 2027 г\. в 07:00.*На диске нет места.*7 марта 2027 г\. в 07:00/,
    );
  });

  it('says why a download failed, and hands the next one to the browser', async () => {
    const { server, user, clock } = await openAs('owner');
    await meanwhile(() => server.readData.resolve(facts()));
    const download = card('Резервная копия на ваш компьютер');
    await user.click(within(download).getByRole('button'));
    expect(download).toHaveTextContent('Готовим копию');
    await meanwhile(() => server.prepareBackup.reject(httpError(409, 'Занято.', 'backup_busy')));
    expect(within(download).getByRole('alert')).toHaveTextContent('Занято.');

    await user.click(within(download).getByRole('button'));
    await meanwhile(async () => {
      await server.prepareBackup.resolve({ id: 'b', state: 'preparing' });
      await clock.advance(500);
      await server.checkBackup.resolve({ id: 'b', state: 'ready' });
    });
    expect(download).toHaveTextContent('Копия готова');
    expect(server.saveBackup.args()).toEqual([['b']]);
  });

  it('asks the server nothing for an operator', async () => {
    const { server } = await openAs('operator');

    expect(screen.getByText('Этот раздел доступен только владельцу.')).toBeVisible();
    expect(server.readData.all).toEqual([]);
  });
});

describe('the checklist', () => {
  const firstSteps = { shop: true, channel: true, prices: true, question: false, staff: true };
  const shop = aShop({ firstSteps });
  const link = () => screen.queryByRole('link', { name: /^Первые шаги/ });

  it('shows to nobody but an owner, even while her role changes with no socket closing', async () => {
    const { server, socket } = renderApp('extended');
    await meanwhile(() => server.readShop.resolve(shop));
    expect(link()).toBeNull();
    await meanwhile(() => server.readSession.resolve(sessionOf('owner')));
    expect(link()).toHaveTextContent('4 из 5');

    await meanwhile(() => socket.push({ shop }));
    await meanwhile(() => server.readSession.resolve(sessionOf('operator')));
    expect(link()).toBeNull();
  });

  it('is read anew at the first message, and at no later one', async () => {
    const { server, socket } = renderApp('extended');
    const write = () => socket.push({ messages: [{ chatId: 'a', message: aMessage() }] });
    await meanwhile(() => server.readShop.resolve(shop));
    await meanwhile(write);
    await meanwhile(() => server.readShop.resolve(aShop()));
    await meanwhile(write);

    expect(server.readShop.open()).toEqual([]);
  });
});

test('an empty inbox offers to connect a messenger only while there is none', async () => {
  const { server, socket } = renderApp('extended');
  const offer = () => screen.queryByRole('link', { name: 'Подключить мессенджер' });
  await meanwhile(async () => {
    for (const request of server.list.open()) await request.resolve(aPage([]));
    await server.readShop.resolve(aShop());
    await server.readSession.resolve(sessionOf('owner'));
  });
  expect(offer()).toHaveAttribute('href', '/settings/channels');

  const channels = [{ name: 'telegram', trouble: null }];
  await meanwhile(() => socket.push({ shop: aShop({ channels }) }));
  expect(offer()).toBeNull();
});

test('WhatsApp without a public address does not look as if it worked', async () => {
  const { server } = await openAs('owner', 'channels');
  const facts = { title: null, link: null, trouble: null, lastMessageAt: null, locked: [] };
  await meanwhile(() =>
    server.connections.resolve([
      { name: 'whatsapp', state: 'connected', source: 'page', options: {}, ...facts },
    ]),
  );

  expect(card('WhatsApp')).toHaveTextContent(/Не работает.*нужен публичный адрес/);
});
