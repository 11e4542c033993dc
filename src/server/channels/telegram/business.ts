// Telegram Business: the chats of a person who has attached the bot to their own account.
import { z } from 'zod';
import { each, maybe, UNREADABLE } from '../inbound/content';
import { MessengerFault, type PersonalAccount, type ShopAuthor, type Update } from '../messenger';
import {
  nameOf,
  names,
  privateChat,
  privateMessage,
  readEdit,
  readMessage,
  senderOf,
} from './updates';

export const BUSINESS_UPDATES = [
  'business_connection',
  'business_message',
  'edited_business_message',
  'deleted_business_messages',
] as const;

/** Telegram's own notifications, among them the codes that sign in to the account. */
const SERVICE_CHAT = 777_000;
const MAX_CONNECTIONS = 1_000;

const user = z.object({ id: z.number(), ...names });

export const wireConnection = z
  .object({
    id: z.string(),
    user,
    is_enabled: z.boolean(),
    rights: maybe(z.object({ can_reply: maybe(z.boolean()) })),
  })
  .transform(({ id, user, is_enabled, rights }): PersonalAccount => ({
    id: String(user.id),
    name: nameOf(user),
    username: user.username,
    connection: id,
    access: !is_enabled ? 'none' : rights?.can_reply ? 'reply' : 'read',
  }));

const message = privateMessage.extend({
  business_connection_id: z.string(),
  from: user,
  sender_business_bot: maybe(user),
  is_from_offline: maybe(z.boolean()),
});

const businessUpdate = z.object({
  business_connection: wireConnection.optional(),
  business_message: message.optional(),
  edited_business_message: message.optional(),
  deleted_business_messages: z
    .object({ business_connection_id: z.string(), chat: privateChat, message_ids: each(z.int()) })
    .optional(),
});
type BusinessUpdate = z.infer<typeof businessUpdate>;

const anyMessage = z.object({ business_message: z.object({}) });

/** A private chat has its customer's id, so whoever else writes there is the account's holder. */
function shopAuthorOf(it: z.infer<typeof message>): ShopAuthor | undefined {
  if (it.from.id === it.chat.id) return undefined;
  const isAutomatic = it.is_from_offline === true || it.sender_business_bot !== undefined;
  return isAutomatic ? { kind: 'automatic' } : { kind: 'person', name: nameOf(it.from) };
}

function readInChat(update: BusinessUpdate, botId: string): Extract<Update, { from: object }>[] {
  const { business_message: written, edited_business_message: edited } = update;
  if (written) {
    const isOurs = String(written.sender_business_bot?.id) === botId;
    const byShop = shopAuthorOf(written);
    return isOurs ? [] : readMessage(written).map((it) => ({ ...it, byShop }));
  }
  if (edited) return readEdit(edited).map((it) => ({ ...it, byShop: shopAuthorOf(edited) }));
  const deleted = update.deleted_business_messages;
  if (!deleted) return [];
  const about = { kind: 'deletion', from: senderOf(deleted.chat), at: Date.now() } as const;
  return deleted.message_ids.map((id) => ({ ...about, externalId: String(id) }));
}

type AskConnection = (id: string, signal: AbortSignal) => Promise<PersonalAccount>;

/** Rejects if the batch is worth asking for again. */
type ReadBusiness = (raw: unknown, signal: AbortSignal) => Promise<Update[]>;

/** A message names only its connection, which may have been made before we first listened. */
export function createBusinessReader(botId: string, ask: AskConnection): ReadBusiness {
  const accounts = new Map<string, PersonalAccount | undefined>();

  async function accountAt(id: string, signal: AbortSignal): Promise<PersonalAccount | undefined> {
    if (accounts.has(id)) return accounts.get(id);
    const account = await ask(id, signal).catch((error: unknown) => {
      if (error instanceof MessengerFault && error.kind === 'refused') return undefined;
      throw error;
    });
    accounts.set(id, account);
    return account;
  }

  return async (raw, signal) => {
    if (accounts.size > MAX_CONNECTIONS) accounts.clear();
    const update = businessUpdate.safeParse(raw).data;
    if (!update) return anyMessage.safeParse(raw).success ? [UNREADABLE] : [];
    const { business_connection: account } = update;
    if (account) {
      accounts.set(account.connection, account);
      return [{ kind: 'account', account }];
    }

    const place =
      update.business_message ?? update.edited_business_message ?? update.deleted_business_messages;
    if (!place || place.chat.id === SERVICE_CHAT) return [];
    const { business_connection_id: connection } = place;
    const via = { connection, account: await accountAt(connection, signal) };
    // The holder's notes to themselves, and their own chat with the bot.
    if ([via.account?.id, botId].includes(String(place.chat.id))) return [];
    return readInChat(update, botId).map((it) => ({ ...it, from: { ...it.from, via } }));
  };
}
