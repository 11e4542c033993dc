import type { Insertable } from 'kysely';
import { fold } from '../../../contract/fold';
import type { Author, DeliveryStatus, Quote, WireMessage } from '../../../contract/message';
import { gistOf, toQuote } from '../../../contract/quote';
import type { PageQuery } from '../../../contract/requests';
import { compiled } from '../../platform/database/compiled';
import { readPage, type Page } from '../../platform/database/page';
import { Failure } from '../../platform/http/failure';
import type { Operator } from '../../platform/http/guard';
import type { LifeEvent } from '../chats/chat-life.events';
import {
  createChat,
  findChatAt,
  stepChat,
  updateChat,
  type ChatFields,
  type NewChat,
} from '../chats/store';
import type { Tx } from '../events';
import { attach, type Attached } from '../files/attach';
import type { ChatRow, Db, MessageRow, Tables } from '../schema/tables';
import { isAssistantEnabled } from '../settings/store';

export const needsPerson = (status: DeliveryStatus | 'sending' | null): boolean =>
  status === 'failed' || status === 'unknown';

/** What the assistant's message presents and asks, beside its words. */
export type Offer = Pick<WireMessage, 'products' | 'choices' | 'asks'>;

/** What stands around a message's own words. */
export type Setting = Pick<WireMessage, 'quote' | 'forwarded' | 'origin' | 'album'>;

const fromJson = <Value>(json: string | null): Value | undefined =>
  json === null ? undefined : (JSON.parse(json) as Value);

export const toWireMessage = (row: MessageRow): WireMessage => ({
  id: String(row.id),
  chatId: row.chat_id,
  content: row.content,
  role: row.is_inbound ? 'USER' : 'BOT',
  timestamp: new Date(row.created_at).toISOString(),
  sentAt: row.sent_at === null ? undefined : new Date(row.sent_at).toISOString(),
  author: row.author,
  authorId: row.author_id?.toString(),
  authorName: row.author_name ?? undefined,
  external: row.external ?? undefined,
  status: row.status ?? undefined,
  statusReason: row.status_reason ?? undefined,
  isDismissed: (needsPerson(row.status) && !row.is_undelivered) || undefined,
  earlierContents: fromJson(row.earlier_contents),
  sources: JSON.parse(row.sources) as string[],
  ...(JSON.parse(row.offer ?? '{}') as Offer),
  attachments: JSON.parse(row.attachments ?? '[]') as WireMessage['attachments'],
  quote: fromJson(row.quote),
  forwarded: fromJson(row.forwarded),
  origin: fromJson(row.origin),
  album: row.album ?? undefined,
  reactions: fromJson(row.reactions),
  isDeleted: row.is_deleted === 1 || undefined,
  // A customer chooses their own ids, and must not be able to pass for an operator's message.
  clientId: row.author === 'operator' && !row.external ? (row.sender_key ?? undefined) : undefined,
  position: row.id,
  version: row.version,
});

export const quoteOf = (row: MessageRow): Quote => toQuote(toWireMessage(row));

/** The columns that hold a message's setting and its send time. */
export const settingColumns = (draft: Setting & Pick<NewMessage, 'sentAt'>) => ({
  sent_at: draft.sentAt,
  quote: draft.quote && JSON.stringify(draft.quote),
  forwarded: draft.forwarded && JSON.stringify(draft.forwarded),
  origin: draft.origin && JSON.stringify(draft.origin),
  album: draft.album,
});

export interface NewMessage extends Attached, Setting {
  author: Author;
  /** The account that wrote it, if accounts are in use. */
  operator?: Operator;
  /** For the shop's message that was written in the messenger, and so is not to be sent. */
  external?: { kind: NonNullable<WireMessage['external']>; name?: string };
  content: string;
  /** The sender's own id for it. Another with this id from the same side of the chat is a repeat. */
  senderKey?: string;
  sources?: string[];
  offer?: Offer;
  /** The id of a message in the same chat, which becomes its `quote`. */
  replyTo?: string;
  /** By the messenger's clock. */
  sentAt?: number;
  /** It neither asks nor answers, and is no step in its chat's life. */
  isAside?: boolean;
  isDeleted?: boolean;
}

const INBOUND_PREVIEW_LENGTH = 200;

/** The latest messages that the query allows, oldest first. */
export async function listMessages(
  db: Db,
  chatId: string,
  { limit, before }: PageQuery,
): Promise<Page<MessageRow>> {
  let query = db.selectFrom('messages').selectAll().where('chat_id', '=', chatId);
  if (before !== undefined) query = query.where('id', '<', before);
  const { rows, hasMore } = await readPage(query.orderBy('id', 'desc'), limit);
  return { rows: rows.reverse(), hasMore };
}

export const findMessages = (db: Db, ids: number[]): Promise<MessageRow[]> =>
  db.selectFrom('messages').selectAll().where('id', 'in', ids).orderBy('id').execute();

export const findMessage = async (db: Db, id: string): Promise<MessageRow | undefined> =>
  /^\d+$/.test(id) ? (await findMessages(db, [Number(id)]))[0] : undefined;

export async function requireMessage(db: Db, chatId: string, id: string): Promise<MessageRow> {
  const message = await findMessage(db, id);
  if (message?.chat_id !== chatId) throw new Failure('message_not_found');
  return message;
}

const selectByKey = compiled(
  (db: Db, key: { chatId: string; isInbound: 0 | 1; senderKey: string }) =>
    db
      .selectFrom('messages')
      .selectAll()
      .where('chat_id', '=', key.chatId)
      .where('is_inbound', '=', key.isInbound)
      .where('sender_key', '=', key.senderKey),
);

/** The message that the same side of the chat has already sent under this key. */
export async function findOriginal(
  db: Db,
  chatId: string,
  { author, senderKey }: Pick<NewMessage, 'author' | 'senderKey'>,
): Promise<WireMessage | undefined> {
  if (senderKey === undefined) return undefined;
  const isInbound = author === 'customer' ? 1 : 0;
  const [row] = await selectByKey(db, { chatId, isInbound, senderKey });
  return row && toWireMessage(row);
}

/** How a waiting chat shows what it waits for: the customer's message `id`, in these words. */
export const questionPreviewOf = (id: number, text: string): ChatFields => ({
  last_inbound_id: id,
  last_inbound: [...text].slice(0, INBOUND_PREVIEW_LENGTH).join(''),
});

/** How the chat list shows a message: by its text, or else by what it carries. */
export function previewsOf(chat: ChatRow, message: WireMessage, isAside = false): ChatFields {
  const { position } = message;
  const text = gistOf(message);
  return {
    ...(position >= chat.last_message_id && {
      last_message_id: position,
      last_message: text,
      last_message_folded: fold(text),
      last_author: message.author,
      last_author_name: message.authorName ?? null,
    }),
    ...(message.author === 'customer' &&
      !isAside &&
      position >= chat.last_inbound_id &&
      questionPreviewOf(position, text)),
  };
}

const insertMessage = compiled((db: Db, row: Insertable<Tables['messages']>) =>
  db.insertInto('messages').values(row).returningAll(),
);

/** Stores a message, with the step that it is in its chat's life. `before` is the row as it is now. */
export async function appendMessage(
  tx: Tx,
  before: ChatRow,
  draft: NewMessage,
  step: LifeEvent | null,
): Promise<WireMessage> {
  const { author, operator, content, senderKey, sources = [], replyTo } = draft;
  const quote =
    replyTo === undefined ? draft.quote : quoteOf(await requireMessage(tx.db, before.id, replyTo));
  const [inserted] = await insertMessage(tx.db, {
    chat_id: before.id,
    author,
    author_id: operator?.id,
    author_name: operator?.name ?? draft.external?.name,
    external: draft.external?.kind,
    content,
    created_at: tx.now,
    status: author === 'customer' ? undefined : 'sent',
    sources: JSON.stringify(sources),
    offer: draft.offer && JSON.stringify(draft.offer),
    ...settingColumns({ ...draft, quote }),
    is_aside: draft.isAside ? 1 : 0,
    is_deleted: draft.isDeleted ? 1 : 0,
    sender_key: senderKey,
    version: tx.seq,
  });
  const message = toWireMessage(await attach(tx, before, inserted!, draft));
  const fields = { ...previewsOf(before, message, draft.isAside), updated_at: tx.now };
  const chat = await (step
    ? stepChat(tx, before, step, fields)
    : updateChat(tx, before.id, fields));

  tx.announce(message.id, { kind: 'message', message });
  await tx.raise({ type: 'message.stored', chat, message });
  // A messenger's queue gives a reply its own status.
  if (author === 'customer') return message;
  return toWireMessage(await requireMessage(tx.db, chat.id, message.id));
}

export interface InboundMessage
  extends
    Attached,
    Setting,
    Pick<NewMessage, 'content' | 'senderKey' | 'sentAt' | 'replyTo' | 'isAside' | 'isDeleted'> {
  /** Their first message opens the chat, with this position of the switch. */
  from: NewChat;
  /** Written on this computer, by someone trying the shop out. Samples may be quoted to them. */
  isLocal?: boolean;
  /** The assistant is not to answer it. */
  isForPerson?: boolean;
}

/** The one way in for a customer's message. A repeat gets the original, and changes nothing. */
export async function receiveMessage(tx: Tx, inbound: InboundMessage): Promise<WireMessage> {
  const { from, isLocal = false, isForPerson = false, ...carried } = inbound;
  const draft: NewMessage = { ...carried, author: 'customer' };
  const found = (await findChatAt(tx.db, from)) ?? (await createChat(tx, from));
  const original = await findOriginal(tx.db, found.id, draft);
  if (original) return original;
  if (draft.isAside) return appendMessage(tx, found, draft, null);

  // A pause that has just lapsed must not catch this message.
  const chat = found.assistant_pause ? await stepChat(tx, found, { type: 'time.passed' }) : found;
  return appendMessage(tx, chat, draft, {
    type: 'customer.wrote',
    isAssistantEnabled: !isForPerson && (await isAssistantEnabled(tx.db)),
    isLocal,
  });
}
