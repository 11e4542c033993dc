import { setTimeout as pause } from 'node:timers/promises';
import { join } from 'node:path';
import type { FakeMessenger } from '../../../support/messengers/fake-messenger';
import { afterTest, aTempFolder } from '../../../support/server/cleanup';
import { run } from '../../../support/server/server-process';
import { max, telegram, vk, whatsApp } from './fakes';
import { addAccountTo, eventually, Operator } from './operator';

const SEED = Number(process.env.KILL_SEED ?? 8);
const CUSTOMERS_EACH = 25;
const INBOUND = 1_000;
const OUTBOUND = 200;
const KILLS = 10;
const LONGEST_LIFE_MS = 600;

jest.setTimeout(600_000);

/** Park and Miller's generator: whole numbers below a bound, the same on every run. */
function seeded(seed: number) {
  let state = seed;
  return (bound: number) => (state = (state * 48_271) % 2_147_483_647) % bound;
}

const customersOf = (fake: FakeMessenger) =>
  Array.from({ length: CUSTOMERS_EACH }, (_, index) => ({
    fake,
    who: { id: index + 1, name: `Гость ${fake.name}-${index + 1}` },
    wrote: [] as string[],
    replies: [] as string[],
  }));

test('SIGKILL at random moments loses and doubles nothing', async () => {
  const below = seeded(SEED);
  const fakes = await Promise.all([telegram, max, vk, whatsApp].map(({ start }) => start()));
  for (const fake of fakes) afterTest(() => fake.close());
  const customers = fakes.flatMap(customersOf);
  const cwd = aTempFolder();
  const env = { SAMPLE_DATA: 'off', NEW_CHAT_AI: 'off', DAILY_BACKUP: 'off' };
  for (const fake of fakes) Object.assign(env, fake.env);
  await addAccountTo(join(cwd, 'data'));
  const operator = new Operator();

  async function start() {
    const server = run({ cwd, env });
    operator.origin = new URL(await server.api()).origin;
    for (const fake of fakes) fake.deliverTo(operator.origin);
    return server;
  }
  const unconfirmed = () => fakes.reduce((sum, fake) => sum + fake.unconfirmed(), 0);
  const allConfirmed = () => eventually(() => expect(unconfirmed()).toBe(0));

  let inbound = 0;
  function write({ fake, who, wrote }: (typeof customers)[number]) {
    const text = `Вопрос ${++inbound}`;
    wrote.push(text);
    fake.write(who, { kind: 'text', text });
  }

  // A shop can only write to those who have written to it.
  let server = await start();
  await operator.signIn();
  await eventually(() => expect(fakes.map((fake) => fake.isReady?.())).not.toContain(false));
  customers.forEach(write);
  await allConfirmed();
  const chatIds = new Map((await operator.chats()).map(({ name, id }) => [name, id]));

  // Like the app's outbox, this repeats a request under its `clientId` until it is answered.
  const unanswered: { chatId: string; content: string; clientId: string }[] = [];
  let outbound = 0;
  const nextAddressee = () => customers[(outbound * 33) % customers.length]!;
  function compose() {
    const { who, replies } = nextAddressee();
    const content = `Ответ ${++outbound}`;
    replies.push(content);
    unanswered.push({ chatId: chatIds.get(who.name)!, content, clientId: `reply-${outbound}` });
  }
  async function postReplies() {
    for (; unanswered[0]; unanswered.shift()) await operator.call('/messages', unanswered[0]);
  }

  let killsMidway = 0;
  for (let round = 1; round <= KILLS; round++) {
    // Chance seldom hits the instant between a delivery and its receipt, so one is held open.
    const { fake, who } = nextAddressee();
    const attempts = () => fake.attempts.filter((a) => a.customerId === who.id).length;
    const before = attempts();
    fake.spoilSends(who, 'timeout');
    compose();
    await postReplies();
    await eventually(() => expect(attempts()).toBeGreaterThan(before));

    const life = 1 + below(LONGEST_LIFE_MS);
    const writes = Array.from({ length: (INBOUND - customers.length) / KILLS }, () => {
      const customer = customers[below(customers.length)]!;
      return pause(below(life)).then(() => write(customer));
    });
    while (outbound < (OUTBOUND * round) / KILLS) compose();
    const posting = pause(below(life))
      .then(postReplies)
      .catch(() => undefined);

    await Promise.all([pause(life), ...writes]);
    if (unconfirmed() > 0) killsMidway++;
    expect(await server.kill('SIGKILL')).toMatchObject({ code: null });
    await posting;
    server = await start();
  }
  await postReplies();
  await allConfirmed();

  expect(await operator.chats()).toHaveLength(customers.length);
  const tally = { delivered: 0, unknownAndDelivered: 0, unknownAndNotDelivered: 0 };
  for (const { fake, who, wrote, replies } of customers) {
    const messages = await eventually(async () => {
      const all = await operator.messages(chatIds.get(who.name)!);
      expect(all.filter(({ status }) => status === 'queued')).toEqual([]);
      return all;
    });
    const [heard, said] = ['USER', 'BOT'].map((side) => messages.filter((m) => m.role === side));
    // Webhooks that are repeated may overtake one another, so order is not asked of them.
    expect(heard!.map(({ content }) => content).sort()).toEqual([...wrote].sort());
    expect(said!.map(({ content }) => content)).toEqual(replies);

    const received = fake.delivered.filter((d) => d.customerId === who.id).map(({ text }) => text);
    expect(received).toEqual(replies.filter((reply) => received.includes(reply)));
    for (const { status, content } of said!) {
      if (status === 'unknown') {
        expect(fake.name).not.toBe('vk');
        tally[received.includes(content) ? 'unknownAndDelivered' : 'unknownAndNotDelivered']++;
      } else {
        expect(['sent', 'delivered', 'read']).toContain(status);
        expect(received).toContain(content);
        tally.delivered++;
      }
    }
  }

  expect([inbound, outbound]).toEqual([INBOUND, OUTBOUND]);
  expect(killsMidway).toBeGreaterThan(0);
  expect(tally.unknownAndDelivered).toBeGreaterThan(0);
  // A kill can leave in doubt only what was on its way, so giving up on the queue would not pass.
  expect(tally.delivered).toBeGreaterThan(OUTBOUND / 2);
  if (process.env.KILL_SEED) console.log({ seed: SEED, kills: KILLS, killsMidway, ...tally });
});
