import { DateTime } from 'luxon';
import { HANDOFF_NOTICES } from '../assistant/conduct/notices';
import { recordHandoff } from '../assistant/conduct/outcome';
import { createChat, requireChat, updateChat } from '../chats/store';
import type { Settings } from '../cli/settings';
import { addEntry } from '../guide/store';
import type { Tx } from '../live/journal';
import { appendMessage, type NewMessage } from '../messages/store';
import { SAMPLE_CHATS, type SampleChat, type SampleLine } from './sample-chats';
import { SAMPLE_GUIDE } from './sample-guide';
import { announceShop } from '../shop/store';

function startOf({ began }: SampleChat, now: DateTime): DateTime {
  if ('minutesAgo' in began) return now.minus({ minutes: began.minutesAgo });
  return now.minus({ days: began.daysAgo }).set({ hour: began.hour }).startOf('hour');
}

function toMessage([, author, text]: SampleLine, entryIds: Map<string, string>): NewMessage {
  if (author === 'customer') return { author, content: text };
  if (author !== 'assistant') return { author, content: text, status: 'sent' };
  const entry = SAMPLE_GUIDE[text];
  const content = entry.kind === 'record' ? entry.content : entry.response;
  return { author, content, status: 'sent', sources: [entryIds.get(text) ?? []].flat() };
}

async function addHandoff(
  tx: Tx,
  chatId: string,
  { handoff, lines }: SampleChat,
  entryIds: Map<string, string>,
): Promise<void> {
  if (!handoff) return;
  const { reason, suggestion } = handoff;
  const asked = await requireChat(tx.db, chatId);
  const then = { ...tx, now: asked.updated_at };
  await appendMessage(then, asked, {
    author: 'assistant',
    content: HANDOFF_NOTICES[reason],
    status: 'sent',
    countsAsReply: false,
  });
  await recordHandoff(then, { ...asked, burst_at: then.now }, reason, lines.at(-1)?.[2] ?? '');
  await updateChat(tx, chatId, {
    assistant_task: null,
    suggested_sources: JSON.stringify(suggestion ? [entryIds.get(suggestion)] : []),
  });
}

async function addSamples(tx: Tx, zone: string): Promise<void> {
  const entryIds = new Map<string, string>();
  for (const [name, entry] of Object.entries(SAMPLE_GUIDE)) {
    entryIds.set(name, (await addEntry(tx, entry, 'untouched')).id);
  }

  for (const [index, script] of SAMPLE_CHATS.entries()) {
    // No channel has an id of this form, so a real customer never lands in a sample chat.
    const customerId = `sample-${index + 1}`;
    const { id } = await createChat(tx, { ...script, customerId, sample: 'untouched' });
    const start = startOf(script, DateTime.fromMillis(tx.now, { zone }));
    for (const line of script.lines) {
      const then = { ...tx, now: start.plus({ minutes: line[0] }).toMillis() };
      await appendMessage(then, await requireChat(tx.db, id), toMessage(line, entryIds));
    }
    await addHandoff(tx, id, script, entryIds);
  }
  await announceShop(tx);
}

/** Fills a new database with the sample shop. Only the very first start does anything. */
export async function openShop(
  tx: Tx,
  { sampleData, shopTimezone }: Pick<Settings, 'sampleData' | 'shopTimezone'>,
): Promise<void> {
  if (await tx.db.selectFrom('shop').select('id').executeTakeFirst()) return;
  await tx.db.insertInto('shop').values({ id: 1, opened_at: tx.now }).execute();
  if (sampleData) await addSamples(tx, shopTimezone);
}
