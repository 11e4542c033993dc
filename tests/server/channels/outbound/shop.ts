import { Link } from '../../../../src/server/channels/link';
import type { Messenger, Outgoing } from '../../../../src/server/channels/messenger';
import { createOutbound, STOP_GRACE_MS } from '../../../../src/server/channels/outbound/outbound';
import { Journal } from '../../../../src/server/platform/journal';
import { findChats, updateChat } from '../../../../src/server/shop/chats/store';
import { openDatabase } from '../../../../src/server/shop/database';
import { sendReply } from '../../../../src/server/shop/messages/settle';
import {
  findMessages,
  receiveMessage,
  toWireMessage,
} from '../../../../src/server/shop/messages/store';
import { afterTest, aTempFolder } from '../../../support/server/cleanup';

/** Each write takes a real turn of the event loop, and one timer may set off several. */
async function letWritesFinish() {
  for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
}

/** Moves the fake clock on, timer by timer. */
export async function pass(ms: number) {
  await letWritesFinish();
  let hasPassed = false;
  setTimeout(() => (hasPassed = true), ms);
  while (!hasPassed) {
    jest.advanceTimersToNextTimer();
    await letWritesFinish();
  }
}

export const HANG = 'hang';

/** What becomes of a send. Past the end of its customer's script, it is accepted. */
type Step = Error | typeof HANG | Promise<string> | undefined;

interface Setup {
  dataDir?: string;
  deduplicates?: boolean;
  limits?: Partial<Messenger['limits']>;
}

/** The queue over a real database and an in-memory messenger. Needs Jest's fake timers. */
export async function aShop({ dataDir = aTempFolder(), deduplicates = false, limits }: Setup = {}) {
  const requests: (Outgoing & { at: number })[] = [];
  const script: Record<string, Step[]> = {};
  const check = jest.fn<ReturnType<Messenger['check']>, [AbortSignal]>(async () => ({
    account: 'bot',
  }));
  const messenger: Messenger = {
    name: 'whatsapp',
    deduplicates,
    limits: {
      textLength: 10,
      captionLength: 5,
      photoBytes: 100,
      albumSize: 1,
      buttons: { count: 3, titleLength: 10, textLength: 10, fitPhoto: true },
      sendsPerSecond: 100,
      chatIntervalMs: 0,
      ...limits,
    },
    check,
    download: jest.fn(),
    async send(outgoing, signal) {
      requests.push({ ...outgoing, at: Date.now() });
      const step = script[outgoing.customerId]?.shift();
      if (step instanceof Error) throw step;
      if (step !== HANG) return step ?? `out-${requests.length}`;
      return new Promise((_, reject) =>
        signal.addEventListener('abort', () => reject(signal.reason)),
      );
    },
  };

  const db = openDatabase(dataDir);
  await db
    .insertInto('shop')
    .values({ id: 1, opened_at: 0 })
    .onConflict((row) => row.doNothing())
    .execute();
  const now = () => Date.now();
  const journal = new Journal(db, now);
  const [onFault, onError, readForSending] = [jest.fn(), jest.fn(), jest.fn()];
  const link: Link = new Link({
    check,
    firstRetryMs: 1_000,
    onChange: onFault,
    onAnswer: () => outbound.resume(),
  });
  const outbound = createOutbound({
    db,
    journal,
    now,
    messenger,
    files: { readForSending },
    link,
    onError,
  });
  journal.subscribe({
    'message.stored': (tx, { chat, message }) =>
      message.author !== 'customer' && outbound.add(tx, chat, message),
  });
  link.verify();
  outbound.start();
  function stop() {
    link.stop();
    return Promise.all([outbound.stop(), pass(STOP_GRACE_MS)]);
  }
  afterTest(async () => {
    await stop();
    await db.destroy();
  });

  const chatIds = new Map<string, string>();
  async function hear(customerId = 'vera') {
    const from = { channel: messenger.name, customerId, name: customerId, aiEnabled: true };
    const { chatId } = await journal.write((tx) =>
      receiveMessage(tx, { from, content: 'Есть розы?' }),
    );
    chatIds.set(customerId, chatId);
    const reply_until = limits?.replyWindowMs && now() + limits.replyWindowMs;
    if (reply_until) await journal.write((tx) => updateChat(tx, chatId, { reply_until }));
    return chatId;
  }
  const read = async ({ position }: { position: number }) =>
    toWireMessage((await findMessages(db, [position]))[0]!);

  return {
    ...{
      dataDir,
      db,
      journal,
      outbound,
      requests,
      script,
      check,
      stop,
      onFault,
      onError,
      readForSending,
    },
    hear,
    read,
    texts: () => requests.map(({ text }) => text),
    statusOf: async (message: { position: number }) => (await read(message)).status,
    chat: async () => (await findChats(db, [chatIds.get('vera')!]))[0]!,
    reply: async (content: string, customerId = 'vera') => {
      const chatId = chatIds.get(customerId) ?? (await hear(customerId));
      return journal.write((tx) => sendReply(tx, chatId, { content }));
    },
  };
}
