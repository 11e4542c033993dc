import fc from 'fast-check';
import { aConnectedServer, MemoryMessenger } from '../support/server/memory-messenger';
import { mutated, oddValue, runs, toJson } from './arbitraries';
import { sources, type Source } from './updates';

/** Stands for an id that no earlier update had, so that none is passed over as a repeat. */
const FRESH_ID = 424_242;

/** The real reader before the real pipeline. Nothing is downloaded, whatever an update names. */
async function aShopReading({ read }: Source) {
  const messenger = Object.assign(new MemoryMessenger(), {
    webhook: { read: (body: Buffer) => read(JSON.parse(String(body))) },
  });
  messenger.limits.replyWindowMs = 86_400_000;
  const { server } = await aConnectedServer(messenger);
  async function deliver(json: string) {
    server.now += 1000;
    const headers = { 'content-type': 'application/json' };
    expect((await server.post('/webhooks/telegram', json, { headers })).statusCode).toBe(200);
    const [chat] = await server.chats();
    return chat ? server.messages(chat.id) : [];
  }
  return { server, deliver };
}

describe.each(sources)('$name', (source) => {
  const valid = [source.says(FRESH_ID, 'Розы есть?'), ...source.others(FRESH_ID)];

  test('reads each update that the mutations start from', () => {
    for (const update of valid) expect(source.read(update)).toHaveLength(1);
  });

  test('reads anything without throwing', () => {
    fc.assert(
      fc.property(fc.oneof(mutated(...valid), oddValue).map(toJson), (json) => {
        for (const update of source.read(JSON.parse(json))) {
          expect(
            'externalId' in update ? update.externalId : update.kind === 'gap' && update.cause,
          ).toEqual(expect.any(String));
        }
      }),
      runs(1000),
    );
  });

  test('stores whatever was read, and the good message after it', async () => {
    const { server, deliver } = await aShopReading(source);
    let id = 1000;
    await fc.assert(
      fc.asyncProperty(mutated(...valid).map(toJson), async (json) => {
        await deliver(json.replaceAll(`${FRESH_ID}`, `${++id}`));
        const messages = await deliver(toJson(source.says(++id, `Заказ ${id}`)));

        expect(messages.at(-1)?.content).toBe(`Заказ ${id}`);
        expect(server.log.splice(0)).toEqual([]);
      }),
      runs(30),
    );
  });
});
