// Stores what the assistant decided. A decision takes time, so each write first checks, in its own
// transaction, that the chat still wants it.
import { DateTime } from 'luxon';
import type { BurstEnd, LifeEvent } from '../../shop/chats/chat-life.events';
import { findChats, requireChat, stepChat } from '../../shop/chats/store';
import type { Tx } from '../../shop/events';
import { addNote } from '../../shop/messages/notes';
import { appendMessage, type NewMessage, type Offer } from '../../shop/messages/store';
import { addOrder } from '../../shop/orders/edit';
import { copyPhotoToChat } from '../../shop/products/photos';
import { findProducts } from '../../shop/products/store';
import type { ChatRow, Db } from '../../shop/schema/tables';
import { readShopSettings } from '../../shop/settings/store';
import { stepDialogue } from '../dialogue/step';
import { saveDialogue, takeLeftDialogues } from '../dialogue/store';
import type { Decision, Handoff, Reply, Verdict } from '../engine';
import { inboundFrom, type Burst } from './burst';
import { FAILED } from './engines';
import { readRecentReplies, unhelpedQuestion, wouldRepeat, type Sent } from './repeats';
import { previewOrder, previewWhatWaits } from './waiting-preview';
import { replyFor } from './wording';

/** The chat as it is now, unless someone has since dealt with the burst or deleted the chat. */
async function findIfOwed(db: Db, { chat: before }: Burst): Promise<ChatRow | undefined> {
  const [chat] = await findChats(db, [before.id]);
  const isOwed =
    chat?.assistant_task === before.assistant_task && chat.burst_from === before.burst_from;
  return isOwed ? chat : undefined;
}

/** Whatever a steady writer has added meanwhile becomes the next burst. */
async function endOf(db: Db, { chat, lastId }: Burst): Promise<BurstEnd> {
  const later = inboundFrom(db, chat.id, lastId + 1).select(['id', 'created_at as at']);
  return { lastId, added: await later.orderBy('id').execute() };
}

const offerOf = ({ products = [], choices = [], asks }: Reply): Offer => ({
  products,
  choices,
  asks,
});

const messageOf = (reply: Reply): NewMessage => ({
  author: 'assistant',
  content: reply.text,
  offer: reply.asks && offerOf(reply),
});

/** Leaves what the team needs, and the trace that the Guide and Analytics learn from. */
async function recordHandoff(tx: Tx, chat: ChatRow, handoff: Handoff): Promise<LifeEvent> {
  const { reason, question = null, gathered } = handoff;
  await tx.db
    .insertInto('handoffs')
    .values({ chat_id: chat.id, reason, question, created_at: tx.now })
    .execute();
  if (gathered)
    await addNote(tx, chat.id, { kind: 'note', content: gathered, author: 'assistant' });
  return { type: 'assistant.handedOff', reason };
}

/** A customer who has just been promised a person is not told so again. */
export async function handOff(tx: Tx, chat: ChatRow, handoff: Handoff): Promise<unknown> {
  const step = await recordHandoff(tx, chat, handoff);
  const reply = replyFor(await readShopSettings(tx.db), handoff, tx.now);
  const [latest] = await readRecentReplies(tx, chat.id);
  const isRepeat = chat.handoff_reason !== null && latest?.content === reply.text && !reply.asks;
  return isRepeat ? stepChat(tx, chat, step) : appendMessage(tx, chat, messageOf(reply), step);
}

async function storeOrder(
  tx: Tx,
  chat: ChatRow,
  decision: Decision & { kind: 'order' },
): Promise<unknown> {
  const order = await addOrder(
    tx,
    { ...decision.order, name: decision.order.name ?? chat.name, chatId: chat.id },
    { author: 'assistant' },
  );
  const reply = replyFor(await readShopSettings(tx.db), decision, tx.now, order.id);
  const step = await recordHandoff(tx, chat, { kind: 'handoff', reason: 'order' });
  return appendMessage(tx, await previewOrder(tx, chat, order), messageOf(reply), step);
}

/** The photo of the one product that an answer is about, unless the customer has just seen it. */
async function photoFor(
  tx: Tx,
  chat: ChatRow,
  recent: Sent[],
  { products = [] }: Reply,
): Promise<string[]> {
  const isOnlyOf = ({ offer }: Sent): boolean => offer?.includes(JSON.stringify(products)) === true;
  if (products.length !== 1 || recent.some(isOnlyOf)) return [];
  const [product] = await findProducts(tx.db, products.map(Number));
  return product?.photo_id ? [(await copyPhotoToChat(tx, String(product.id), chat.id)).id] : [];
}

export async function storeVerdict(
  tx: Tx,
  burst: Burst,
  verdict: Verdict,
  reaches: (chat: ChatRow) => boolean,
): Promise<unknown> {
  const chat = await findIfOwed(tx.db, burst);
  if (!chat) return;
  if (!reaches(chat)) return stepChat(tx, chat, { type: 'assistant.stopped' });

  const recent = await readRecentReplies(tx, chat.id);
  const unhelped = unhelpedQuestion(recent, burst, verdict);
  if (unhelped !== undefined)
    return handOff(tx, chat, { kind: 'handoff', reason: 'unknown', question: unhelped });

  if (verdict.dialogue) await saveDialogue(tx, chat.id, verdict.dialogue);
  if (verdict.kind === 'order') return storeOrder(tx, chat, verdict);
  if (verdict.kind === 'handoff') {
    // A kept question is put to the engine again whenever the unanswered ones are listed.
    const isKept = verdict.reason === 'unknown' && verdict !== FAILED;
    return handOff(tx, chat, {
      ...verdict,
      question: verdict.question ?? (isKept ? burst.text : undefined),
    });
  }

  const end = await endOf(tx.db, burst);
  const reply = replyFor(await readShopSettings(tx.db), verdict, tx.now);
  if (verdict.kind === 'answer') {
    const answer: NewMessage = {
      ...messageOf(reply),
      offer: offerOf(reply),
      sources: verdict.sources,
      uploadIds: await photoFor(tx, chat, recent, reply),
    };
    await appendMessage(tx, chat, answer, { type: 'assistant.answered', burst: end });
  } else {
    const step = { type: 'assistant.greeted', burst: end } as const;
    if (wouldRepeat(recent, reply.text)) await stepChat(tx, chat, step);
    else await appendMessage(tx, chat, messageOf(reply), step);
  }
  if (chat.waiting_since !== null) await previewWhatWaits(tx, chat);
}

/** Gives a person the chats whose customer went quiet on a question. The customer is told nothing. */
export async function passOnLeftDialogues(tx: Tx): Promise<void> {
  for (const [chatId, dialogue] of await takeLeftDialogues(tx)) {
    const chat = await requireChat(tx.db, chatId);
    if (chat.status === 'spam' || chat.assistant_task === 'answer') continue;
    const now = DateTime.fromMillis(tx.now, { zone: (await readShopSettings(tx.db)).timezone });
    const decision = stepDialogue(dialogue, { type: 'customer.left' }, { now, takesOrders: false });
    if (decision.kind === 'handoff')
      await stepChat(tx, chat, await recordHandoff(tx, chat, decision));
  }
}

export async function storeSuggestion(tx: Tx, burst: Burst, sources: string[]): Promise<void> {
  const chat = await findIfOwed(tx.db, burst);
  if (!chat) return;
  await stepChat(tx, chat, {
    type: 'assistant.suggested',
    burst: await endOf(tx.db, burst),
    sources,
  });
}
