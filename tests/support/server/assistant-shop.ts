import { setTimeout as pause } from 'node:timers/promises';
import type { Settings } from '../../../src/server/admin/settings';
import type { Engine, Inquiry, Verdict } from '../../../src/server/assistant/engine';
import type { StartWorker } from '../../../src/server/platform/worker';
import { afterTest } from './cleanup';
import { bodyOf, TestServer } from './test-server';

export const DELIVERY = 'Доставка по городу стоит 350 рублей.';
export const ABOUT_DELIVERY = 'Сколько стоит доставка?';

export async function until(isSo: () => unknown) {
  for (let tries = 0; !(await isSo()); tries++) {
    if (tries === 10_000) throw new Error(`Never came true: ${isSo}`);
    await pause(2);
  }
}

export const anAnswer = (text = 'Ответ'): Verdict => ({
  kind: 'answer',
  text,
  sources: ['delivery'],
  engine: 'model',
  candidates: ['delivery'],
  explanation: 'Так решил тест.',
});

/** An engine whose questions the test settles by hand. It ignores its signal. */
export function aStagedEngine() {
  const asked: { question: Inquiry; signal: AbortSignal; settle(verdict: Verdict): void }[] = [];
  const engine: Engine = {
    decide: (question, signal) => new Promise((settle) => asked.push({ question, signal, settle })),
  };
  const next = async () => {
    await until(() => asked.length > 0);
    return asked.shift()!;
  };
  return { engine, asked, next };
}

/** A shop with a small Guide, whose assistant answers at once. Without `engine`, the real one. */
export async function anAssistantShop({
  engine,
  startWorker,
  ...settings
}: Partial<Settings> & { engine?: Engine; startWorker?: StartWorker } = {}) {
  const server = new TestServer();
  server.engine = engine;
  if (startWorker) server.startWorker = startWorker;
  await server.start({ assistantDelayMs: 0, ...settings });
  afterTest(() => server.stop());
  const records = [
    { id: 'delivery', title: 'Стоимость доставки', content: DELIVERY },
    { id: 'peonies', title: 'Пионы', content: 'Пионы стоят 450 рублей за штуку.' },
    { id: 'hours', title: 'Часы работы', content: 'Мы работаем ежедневно с 9:00 до 21:00.' },
  ];
  if (!settings.sampleData) {
    for (const record of records) await bodyOf(server.post('/api/knowledge', record));
  }

  /** Resolves once the assistant owes no chat anything. */
  const idle = async () => {
    await pause(0);
    const owed = server.db.selectFrom('chats').select('id').where('assistant_task', 'is not', null);
    await until(async () => !(await owed.executeTakeFirst()));
  };

  async function aCustomer(content: string) {
    const chat = await server.aChat({ content });
    return {
      ...chat,
      /** Writes, and waits for whatever the assistant does about it. */
      say: async (text: string) => {
        await chat.write(text);
        await idle();
      },
      state: () => server.chat(chat.id),
      heard: async () =>
        (await chat.messages())
          .filter(({ author }) => author === 'assistant')
          .map((message) => message.content),
      resume: () => bodyOf(server.post(`/api/chats/${chat.id}/resume`)),
      setAi: (aiEnabled: boolean) => bodyOf(server.patch(`/api/chats/${chat.id}`, { aiEnabled })),
    };
  }

  /** A customer whose first message the assistant has dealt with. */
  async function asks(content: string) {
    const customer = await aCustomer(content);
    await idle();
    return customer;
  }

  return { server, idle, aCustomer, asks };
}
