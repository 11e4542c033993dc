import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { DateTime } from 'luxon';
import { wireShop, type WireShop } from '../../../contract/shop';
import { handOff } from '../../assistant/turns/outcome';
import { FOR_OWNERS } from '../../platform/http/guard';
import type { LifeEvent } from '../../shop/chats/chat-life.events';
import { eraseChat } from '../../shop/chats/erase';
import { createChat, requireChat, stepChat } from '../../shop/chats/store';
import type { ShopJournal, Tx } from '../../shop/events';
import { addEntry, removeEntry } from '../../shop/guide/store';
import { appendMessage } from '../../shop/messages/store';
import { addOrder } from '../../shop/orders/edit';
import { removeSampleOrders } from '../../shop/orders/store';
import { toDraft, writeProducts } from '../../shop/products/store';
import type { ChatRow } from '../../shop/schema/tables';
import { announceShop, lockSettings, readShopSettings } from '../../shop/settings/store';
import type { Settings } from '../settings';
import { SAMPLE_CHATS, type SampleChat, type SampleLine } from './sample-chats';
import { SAMPLE_GUIDE } from './sample-guide';
import { SAMPLE_ORDERS } from './sample-orders';
import { SAMPLE_PRODUCTS } from './sample-products';

function startOf({ began }: SampleChat, now: DateTime): DateTime {
  if ('minutesAgo' in began) return now.minus({ minutes: began.minutesAgo });
  return now.minus({ days: began.daysAgo }).set({ hour: began.hour }).startOf('hour');
}

/** The sample chats go through the same steps as real ones. */
async function addLine(
  tx: Tx,
  chat: ChatRow,
  line: SampleLine,
  entryIds: Map<string, string>,
): Promise<unknown> {
  const [, author, text] = line;
  if (author !== 'assistant') {
    const step: LifeEvent =
      author === 'customer'
        ? { type: 'customer.wrote', isAssistantEnabled: true, isLocal: false }
        : { type: 'operator.replied' };
    return appendMessage(tx, chat, { author, content: text }, step);
  }
  const entry = SAMPLE_GUIDE[text];
  const content = entry.kind === 'record' ? entry.content : entry.response;
  const sources = [entryIds.get(text) ?? []].flat();
  const burst = { lastId: chat.last_message_id, added: [] };
  return appendMessage(
    tx,
    chat,
    { author, content, sources },
    { type: 'assistant.answered', burst },
  );
}

async function addHandoff(
  tx: Tx,
  chatId: string,
  { handoff, lines }: SampleChat,
  entryIds: Map<string, string>,
): Promise<void> {
  if (!handoff) return;
  const asked = await requireChat(tx.db, chatId);
  const { reason } = handoff;
  const question = reason === 'unknown' ? lines.at(-1)?.[2] : undefined;
  await handOff({ ...tx, now: asked.updated_at }, asked, { kind: 'handoff', reason, question });
  await stepChat(tx, await requireChat(tx.db, chatId), {
    type: 'assistant.suggested',
    burst: { lastId: asked.last_message_id, added: [] },
    sources: [entryIds.get(handoff.suggestion ?? '') ?? []].flat(),
  });
}

async function addSampleOrder(tx: Tx, chat: ChatRow, today: DateTime): Promise<void> {
  const sample = SAMPLE_ORDERS[chat.name];
  if (!sample) return;
  const { inDays, ...order } = sample;
  const day = today.plus({ days: inDays }).toISODate();
  const maker = { author: 'operator', isSample: true } as const;
  await addOrder({ ...tx, now: chat.updated_at }, { ...order, day, chatId: chat.id }, maker);
}

async function addSamples(tx: Tx, zone: string): Promise<void> {
  const today = DateTime.fromMillis(tx.now, { zone });
  const entryIds = new Map<string, string>();
  for (const [name, entry] of Object.entries(SAMPLE_GUIDE)) {
    entryIds.set(name, (await addEntry(tx, entry, 'untouched')).id);
  }

  for (const [index, script] of SAMPLE_CHATS.entries()) {
    // No channel has an id of this form, so a real customer never lands in a sample chat.
    const customerId = `sample-${index + 1}`;
    const { id } = await createChat(tx, { ...script, customerId, sample: 'untouched' });
    const start = startOf(script, today);
    for (const line of script.lines) {
      const then = { ...tx, now: start.plus({ minutes: line[0] }).toMillis() };
      await addLine(then, await requireChat(tx.db, id), line, entryIds);
    }
    await addHandoff(tx, id, script, entryIds);
    await addSampleOrder(tx, await requireChat(tx.db, id), today);
    const chat = await stepChat(tx, await requireChat(tx.db, id), { type: 'time.passed' });
    const isOver = 'daysAgo' in script.began && chat.waiting_since === null;
    if (isOver) await stepChat(tx, chat, { type: 'operator.closed' });
  }
  await writeProducts(tx, {
    save: SAMPLE_PRODUCTS.map((fields) => ({ ...toDraft(fields), is_sample: 1 })),
  });
  await announceShop(tx);
}

/** Takes in what the environment sets and, at the very first start, adds the sample shop. */
export async function openShop(
  tx: Tx,
  { sampleData, shopTimezone }: Pick<Settings, 'sampleData' | 'shopTimezone'>,
): Promise<void> {
  const isNew = !(await tx.db.selectFrom('shop').select('id').executeTakeFirst());
  if (isNew) await tx.db.insertInto('shop').values({ id: 1, opened_at: tx.now }).execute();
  await lockSettings(tx, shopTimezone ? { timezone: shopTimezone } : {});
  if (isNew && sampleData) await addSamples(tx, (await readShopSettings(tx.db)).timezone);
}

async function removeSamples(tx: Tx): Promise<WireShop> {
  await removeSampleOrders(tx);
  const chats = tx.db.selectFrom('chats').selectAll().where('sample', '=', 'untouched');
  for (const chat of await chats.execute()) await eraseChat(tx, chat);
  const entries = tx.db.selectFrom('guide_entries').selectAll().where('sample', '=', 'untouched');
  for (const { kind, id } of await entries.execute()) await removeEntry(tx, kind, id);
  const products = tx.db.selectFrom('products').select('id').where('is_sample', '=', 1);
  await writeProducts(tx, { remove: (await products.execute()).map(({ id }) => id) });
  return announceShop(tx);
}

export const sampleRoutes: FastifyPluginAsyncZod<{ journal: ShopJournal }> = async (
  app,
  { journal },
) => {
  app.delete('/samples', { config: FOR_OWNERS, schema: { response: { 200: wireShop } } }, () =>
    journal.write(removeSamples),
  );
};
