// Anyone can attach the shop's bot to their own account, so such an account's chats are stored and
// answered only while the owner approves of it. The approval is of the person, not of a connection.
import type { WireChat } from '../../contract/chat';
import type { PersonalAccountPatch } from '../../contract/connection-requests';
import type { WirePersonalAccount } from '../../contract/connections';
import { Failure } from '../platform/http/failure';
import { copyPersonalAccount, type NewChat } from '../shop/chats/store';
import type { Tx } from '../shop/events';
import type { PersonalAccountRow as Row } from '../shop/schema/messenger-tables';
import type { ChatRow, Db } from '../shop/schema/tables';
import { cleanLine } from './inbound/clean';
import type { Messenger, Outgoing, PersonalAccount, Sender } from './messenger';

/** The oldest gives way, and comes back with its next message. */
export const MAX_PENDING = 20;

const OBSTACLES = {
  declined: 'Доступ к этому аккаунту отозван. Владелец может вернуть его в «Настройках».',
  none: 'Бот отключён от этого аккаунта. Подключите его снова в настройках Telegram.',
  read: 'Боту не разрешено отвечать от имени этого аккаунта. Разрешите ответы в настройках Telegram.',
};

/** The shop's bot in one messenger. */
interface Bot {
  channel: string;
  bot: string | undefined;
}

const accountsIn = (db: Db, channel: string) =>
  db.selectFrom('personal_accounts').selectAll().where('channel', '=', channel);

const find = (db: Db, channel: string, id: string): Promise<Row | undefined> =>
  accountsIn(db, channel).where('id', '=', id).executeTakeFirst();

export async function listPersonalAccounts(
  db: Db,
  channel: string,
): Promise<WirePersonalAccount[]> {
  const rows = await accountsIn(db, channel).orderBy('created_at').execute();
  return rows.map(({ id, name, username, approval, access, ai_enabled }) => ({
    id,
    name,
    username,
    approval,
    access,
    aiEnabled: ai_enabled === 1,
  }));
}

function copyOf({ id, name, approval, access }: Row): NonNullable<NewChat['personal']> {
  const cause = approval === 'approved' ? access : 'declined';
  const obstacle = cause === 'reply' ? undefined : OBSTACLES[cause];
  return { personal_id: id, personal_account: JSON.stringify({ name, obstacle }) };
}

async function update(tx: Tx, before: Row, changes: Partial<Row>): Promise<Row> {
  const row = { ...before, ...changes };
  if (JSON.stringify(row) === JSON.stringify(before)) return before;
  await tx.db.replaceInto('personal_accounts').values(row).execute();
  await copyPersonalAccount(tx, row.channel, copyOf(row));
  return row;
}

/** Nobody is left to approve in one that has gone, and strangers must not fill the list. */
async function prunePending({ db }: Tx, channel: string): Promise<void> {
  const kept = db
    .selectFrom('personal_accounts')
    .select('id')
    .where((eb) => eb.and({ channel, approval: 'pending' }))
    .where('access', '!=', 'none')
    .orderBy('created_at', 'desc')
    .limit(MAX_PENDING);
  await db
    .deleteFrom('personal_accounts')
    .where((eb) => eb.and({ channel, approval: 'pending' }))
    .where('id', 'not in', kept)
    .execute();
}

/** Takes in what the messenger says of an account. Resolves to it, unless it was not known before. */
export async function notePersonalAccount(
  tx: Tx,
  { channel, bot }: Bot,
  { id, connection, access, ...account }: PersonalAccount,
): Promise<Row | undefined> {
  const names = {
    name: cleanLine(account.name) ?? id,
    username: cleanLine(account.username) ?? null,
  };
  const facts = { ...names, connection, access, bot: bot ?? null };
  const known = await find(tx.db, channel, id);
  // The end of an old connection may be told after the start of the new one.
  if (known && known.connection !== connection && access === 'none') return known;

  const row = known && (await update(tx, known, facts));
  if (!known && access !== 'none') {
    const fresh = { channel, id, ...facts, created_at: tx.now };
    await tx.db.insertInto('personal_accounts').values(fresh).execute();
  }
  if (!known || access === 'none') await prunePending(tx, channel);
  return row;
}

/** A connection belongs to the bot that was attached, and the shop may since have taken another. */
export async function detachOtherBots(tx: Tx, channel: string, bot: string): Promise<void> {
  const rows = await accountsIn(tx.db, channel).where('bot', '!=', bot).execute();
  for (const row of rows) await update(tx, row, { access: 'none' });
  if (rows.length > 0) await prunePending(tx, channel);
}

export async function changePersonalAccount(
  tx: Tx,
  channel: string,
  id: string,
  { approval, aiEnabled }: PersonalAccountPatch,
): Promise<void> {
  const row = await find(tx.db, channel, id);
  if (!row) throw new Failure('not_found', 'Этот аккаунт уже отключил бота.');
  await update(tx, row, {
    ...(approval && { approval }),
    ...(aiEnabled !== undefined && { ai_enabled: aiEnabled ? 1 : 0 }),
  });
}

/**
 * What sets a personal account's chat apart from the same customer's chat with the bot. Undefined if
 * the account is not approved.
 */
export async function findPersonalChat(
  tx: Tx,
  bot: Bot,
  customerId: string,
  { connection, account }: NonNullable<Sender['via']>,
): Promise<Pick<NewChat, 'customerId' | 'aiEnabled' | 'personal'> | undefined> {
  const row = await (account
    ? notePersonalAccount(tx, bot, account)
    : accountsIn(tx.db, bot.channel).where('connection', '=', connection).executeTakeFirst());
  if (row?.approval !== 'approved') return undefined;
  return {
    customerId: `${customerId}@${row.id}`,
    aiEnabled: row.ai_enabled === 1,
    personal: copyOf(row),
  };
}

export type Recipient = Pick<Outgoing, 'customerId' | 'via'>;

export async function recipientOf(db: Db, chat: ChatRow): Promise<Recipient> {
  const { channel, customer_id, personal_id } = chat;
  if (personal_id === null) return { customerId: customer_id };
  const { connection } = await accountsIn(db, channel)
    .where('id', '=', personal_id)
    .executeTakeFirstOrThrow();
  return { customerId: customer_id.slice(0, -`@${personal_id}`.length), via: connection };
}

/** Why no reply can go through the chat's personal account, if that is so. */
export const personalObstacleOf = ({ personal_account }: ChatRow): string | undefined =>
  (JSON.parse(personal_account ?? '{}') as Partial<WireChat['personal_account']>)?.obstacle;

export const limitsIn = (
  { limits, personalLimits }: Pick<Messenger, 'limits' | 'personalLimits'>,
  { personal_id }: Pick<ChatRow, 'personal_id'>,
): Messenger['limits'] => (personal_id === null ? limits : { ...limits, ...personalLimits });
