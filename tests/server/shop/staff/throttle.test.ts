import crypto from 'node:crypto';
import { Throttle } from '../../../../src/server/shop/staff/throttle';
import { anAccount, PASSWORD, trySignIn } from '../../../support/server/accounts';
import { until } from '../../../support/server/assistant-shop';
import { afterTest } from '../../../support/server/cleanup';
import { aServer, expectFailure } from '../../../support/server/test-server';

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

async function aShop(trustProxy: string[] = []) {
  const server = await aServer();
  await anAccount(server);
  await server.restart({ trustProxy });
  const attempt = (password: string, remoteAddress: string, forwarded = '198.51.100.1') =>
    trySignIn(server, 'Анна', password, {
      remoteAddress,
      headers: { 'x-forwarded-for': forwarded },
    });
  return { server, attempt };
}

test('an address gets ten failures in a quarter of an hour, even all at once', async () => {
  const { server, attempt } = await aShop();
  for (let i = 0; i < 11; i++) expect((await attempt(PASSWORD, '192.0.2.7')).statusCode).toBe(200);
  const failures = await Promise.all(times(15, () => attempt('не тот', '192.0.2.7')));
  expect(failures.filter(({ statusCode }) => statusCode === 401)).toHaveLength(10);

  const refused = await attempt(PASSWORD, '192.0.2.7');
  expectFailure(refused, 429, 'rate_limited', /через 15 мин/);
  expect(refused.headers['retry-after']).toBe('900');
  server.now += 900_000;
  expect((await attempt(PASSWORD, '192.0.2.7')).statusCode).toBe(200);
});

test('guesses at a name slow every guesser down, yet its owner gets in', async () => {
  const { attempt } = await aShop();
  await Promise.all(times(20, (index) => attempt('не тот', `192.0.2.${index}`)));

  const statuses = [];
  for (let i = 0; i < 3; i++) statuses.push((await attempt('не тот', '192.0.2.99')).statusCode);
  expect(statuses).toEqual([401, 401, 429]);
  expect((await attempt(PASSWORD, '203.0.113.5')).statusCode).toBe(200);
});

test.each([
  ['no proxy is declared', [], '127.0.0.1', '', 429],
  ['the peer is not the proxy', ['127.0.0.1'], '192.0.2.7', '', 429],
  ['the proxy has added the real one', ['127.0.0.1'], '127.0.0.1', ', 192.0.2.7', 429],
  ['the proxy gave it', ['127.0.0.0/8'], '127.0.0.1', '', 200],
])('a new forwarded address, where %s', async (_, trustProxy, peer, added, status) => {
  const { attempt } = await aShop(trustProxy);
  await Promise.all(times(10, () => attempt('не тот', peer, `198.51.100.1${added}`)));

  expect((await attempt(PASSWORD, peer, `198.51.100.2${added}`)).statusCode).toBe(status);
});

test.each([
  ['2001:db8::1', '2001:DB8:0:0:ffff::2', 'waitMs'],
  ['2001:db8::1', '2001:db8:0:1::1', 'forgive'],
  ['::ffff:192.0.2.7', '192.0.2.7', 'waitMs'],
  ['::ffff:192.0.2.7', '::ffff:192.0.2.8', 'forgive'],
])('after the failures of %s, %s gets %s', (first, second, outcome) => {
  const throttle = new Throttle(() => 0);
  times(10, (index) => throttle.begin(first, `имя ${index}`));

  expect(throttle.begin(second, 'анна')).toHaveProperty(outcome);
});

test('two passwords are checked at a time, thirty wait, and a failure frees its place', async () => {
  const { attempt } = await aShop();
  const unfinished: ((error: Error) => void)[] = [];
  const scrypt = jest
    .spyOn(crypto, 'scrypt')
    .mockImplementation((...args) => void unfinished.push(args.at(-1)));
  afterTest(() => scrypt.mockRestore());
  const attempts = times(33, (index) => attempt('не тот', `192.0.2.${index}`));

  expectFailure(await Promise.race(attempts), 429, 'rate_limited');
  await until(() => unfinished.length === 2);
  scrypt.mockRestore();
  expect(unfinished).toHaveLength(2);
  for (const finish of unfinished) finish(new Error('Failed'));
  const statuses = (await Promise.all(attempts)).map(({ statusCode }) => statusCode);
  expect(statuses.toSorted()).toEqual([...times(30, () => 401), 429, 500, 500]);
});
