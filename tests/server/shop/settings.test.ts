import { byWeekday } from '../../../src/contract/shop-settings';
import { aConnectedServer } from '../../support/server/memory-messenger';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

const hours = { ...byWeekday(() => ({ from: '09:00', to: '21:00' })), sun: null };
const SETTINGS = {
  name: 'Пион',
  timezone: 'Asia/Omsk',
  hours,
  specialDays: [{ from: '2027-01-01', to: '2027-01-08', hours: null, note: 'Каникулы' }],
  delivery: { price: 349.9, freeFrom: 5000 },
};
const shopOf = (server) => bodyOf(server.get('/api/shop'));

test('keeps what the owner sets, field by field, with money in kopecks', async () => {
  const server = await aServer();
  expect(await shopOf(server)).toMatchObject({ name: '', hours: null, delivery: null });

  for (const [name, value] of Object.entries(SETTINGS)) {
    await bodyOf(server.patch('/api/shop', { [name]: value }));
  }
  await server.restart();

  expect(await shopOf(server)).toMatchObject(SETTINGS);
  const row = await server.db.selectFrom('shop').select('settings').executeTakeFirst();
  expect(JSON.parse(row.settings).delivery).toEqual({ price: 34_990, freeFrom: 500_000 });
  expect((await bodyOf(server.patch('/api/shop', { delivery: null }))).delivery).toBeNull();
});

test.each([
  [{ timezone: 'Москва' }, /timezone/],
  [{ hours: { ...hours, mon: { from: '9:00', to: '25:00' } } }, /ЧЧ:ММ/],
  [{ specialDays: [{ from: '2027-02-30', to: '2027-03-01', hours: null }] }, /датой/],
  [{ specialDays: [{ from: '2027-01-08', to: '2027-01-01', hours: null }] }, /раньше/],
  [{ delivery: { price: -1 } }, /суммой/],
  [{ delivery: { price: 1.001 } }, /копейки/],
  [{ phrases: { greeting: ' ' } }, /пустым/],
  [{ synonyms: [{ word: '?', meaning: 'розы' }] }, /слово/],
])('refuses %j, and changes nothing', async (fields, message) => {
  const server = await aServer();

  const response = await server.patch('/api/shop', { name: 'Пион', ...fields });

  expectFailure(response, 400, 'invalid_request', message);
  expect((await shopOf(server)).name).toBe('');
});

test('refuses an edit of settings that have changed since', async () => {
  const server = await aServer();
  const { version } = await shopOf(server);
  await bodyOf(server.patch('/api/shop', { name: 'Пион', version }));

  expectFailure(await server.patch('/api/shop', { name: 'Роза', version }), 409, 'stale_version');
});

test("the environment's time zone outranks the page's, for as long as it is given", async () => {
  const server = await aServer();
  await bodyOf(server.patch('/api/shop', { timezone: 'Asia/Omsk' }));

  await server.restart({ shopTimezone: 'Europe/Samara' });
  expect(await shopOf(server)).toMatchObject({ timezone: 'Europe/Samara', locked: ['timezone'] });
  expectFailure(await server.patch('/api/shop', { timezone: 'Asia/Omsk' }), 409, 'setting_locked');
  await bodyOf(server.patch('/api/shop', { name: 'Пион', timezone: 'Europe/Samara' }));

  await server.restart({ shopTimezone: null });
  expect(await shopOf(server)).toMatchObject({ timezone: 'Asia/Omsk', locked: [] });
});

describe('the first steps', () => {
  const NONE = { shop: false, channel: false, prices: false, question: false, staff: false };

  it('owe nothing to the samples, and can be hidden', async () => {
    const server = await aServer({ sampleData: true });
    expect((await shopOf(server)).firstSteps).toEqual(NONE);

    await bodyOf(server.patch('/api/shop', { isChecklistHidden: true }));

    expect(await shopOf(server)).not.toHaveProperty('firstSteps');
  });

  it('tick themselves', async () => {
    const { server } = await aConnectedServer(undefined, {
      engine: { decide: () => Promise.reject(new Error('Any verdict will do')) },
    });
    expect((await shopOf(server)).firstSteps).toEqual({ ...NONE, channel: true });

    await bodyOf(server.patch('/api/shop', { name: 'Пион', hours }));
    await bodyOf(server.post('/api/products', { name: 'Роза', price: 190 }));
    await bodyOf(server.post('/api/assistant/preview', { text: 'Почём розы?' }));

    expect(Object.values((await shopOf(server)).firstSteps)).toEqual([
      true,
      true,
      true,
      true,
      false,
    ]);
  });
});
