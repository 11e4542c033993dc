// Between our id for a message and its messenger's. A message that was written in the messenger
// keeps the latter in its `sender_key`, and a reply of ours in its parts.
import { toWireMessage } from '../shop/messages/store';
import type { ChatRow, Db, MessageRow } from '../shop/schema/tables';

/** A messenger's id means something to one account only: to a new bot, a customer counts from 1 again. */
interface ChannelId {
  externalId: string;
  /** Unknown for a webhook that comes before the messenger has answered any call. */
  account: string | undefined;
}

/** The bare id, where the account is unknown. Release 1.0.0 stored every id so. */
export const senderKeyOf = ({ externalId, account }: ChannelId): string =>
  account === undefined ? externalId : `${externalId}\n${account}`;

/** What an adapter adds to an id, or makes up where the messenger gives none. */
const MADE_UP = /#\d+$|^(start|forward|reaction):.*/;

const mayBeSame = (one: string | null | undefined, other: string | undefined): boolean =>
  !one || !other || one === other;

/**
 * The id under which `account` can reply to this message, if it has one. In VK a customer's message
 * gives its `conversation_message_id`, and the shop's whatever `send` resolved to.
 */
export async function channelIdOf(
  db: Db,
  message: MessageRow,
  account: string | undefined,
): Promise<string | undefined> {
  if (message.is_inbound || message.external) {
    const [id = '', itsAccount] = message.sender_key?.split('\n') ?? [];
    return (mayBeSame(itsAccount, account) && id.replace(MADE_UP, '')) || undefined;
  }
  const parts = await db
    .selectFrom('outbound_parts')
    .select(['external_id', 'account'])
    .where('message_id', '=', message.id)
    .orderBy('id')
    .execute();
  const sent = parts.find((part) => part.external_id && mayBeSame(part.account, account));
  return sent?.external_id ?? undefined;
}

/** Whether a message that was stored under a bare id came to this account. */
async function isOwn(db: Db, chat: ChatRow, row: MessageRow, account: string, text?: string) {
  const earlier = await db
    .selectFrom('earlier_accounts')
    .select('account')
    .where('channel', '=', chat.channel)
    .execute();
  // Webhooks left no record of their account, and their ids are unique across accounts.
  if (earlier.length === 0) return true;
  if (!earlier.some((one) => one.account === account)) return false;
  if (earlier.length === 1) return true;
  // The shop had changed its account by then, so only the text can tell.
  const { content, earlierContents = [] } = toWireMessage(row);
  return !!text && [content, ...earlierContents].includes(text);
}

/** The customer's message with this id. `text` is what the messenger says that it holds. */
export async function findInbound(
  db: Db,
  chat: ChatRow,
  id: ChannelId,
  text?: string,
): Promise<MessageRow | undefined> {
  const { externalId, account } = id;
  const rows = await db
    .selectFrom('messages')
    .selectAll()
    .where('chat_id', '=', chat.id)
    .where('is_inbound', '=', 1)
    // The bare id, and the id with any account.
    .where('sender_key', '>=', externalId)
    .where('sender_key', '<', `${externalId}\v`)
    .execute();
  const exact = rows.find(({ sender_key }) => sender_key === senderKeyOf(id));
  if (exact || account === undefined) return exact ?? rows[0];
  const bare = rows.find(({ sender_key }) => sender_key === externalId);
  return bare && (await isOwn(db, chat, bare, account, text)) ? bare : undefined;
}

/** The shop's latest message with a part that went under this id. */
export async function findOutbound(
  db: Db,
  chat: ChatRow,
  { externalId, account }: ChannelId,
): Promise<MessageRow | undefined> {
  const rows = await db
    .selectFrom('outbound_parts as part')
    .innerJoin('messages', 'messages.id', 'part.message_id')
    .selectAll('messages')
    .select('part.account')
    .where('part.external_id', '=', externalId)
    .where('part.channel', '=', chat.channel)
    .where('part.chat_id', '=', chat.id)
    .orderBy('part.id')
    .execute();
  return rows.findLast((row) => mayBeSame(row.account, account));
}

/** The shop's message with this id, of those that were written in the messenger. */
export const findExternal = (
  db: Db,
  chat: ChatRow,
  id: ChannelId,
): Promise<MessageRow | undefined> =>
  db
    .selectFrom('messages')
    .selectAll()
    .where((eb) => eb.and({ chat_id: chat.id, is_inbound: 0, sender_key: senderKeyOf(id) }))
    .executeTakeFirst();

/** How many sends may follow one before the messenger reports it. An older one is known by its id. */
const RECENT_PARTS = 200;

/** A key is on disk before its request leaves, so it tells a send whose id has not come back. */
export async function listRecentKeys(db: Db, chat: ChatRow): Promise<string[]> {
  const parts = await db
    .selectFrom('outbound_parts')
    .select('key')
    .where('chat_id', '=', chat.id)
    .orderBy('id', 'desc')
    .limit(RECENT_PARTS)
    .execute();
  return parts.map(({ key }) => key);
}
