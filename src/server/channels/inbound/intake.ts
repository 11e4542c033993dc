// Stores what a messenger delivered, whether by a poll or by a webhook.
import { MAX_MESSAGE_LENGTH, MAX_NAME_LENGTH } from '../../../contract/limits';
import { codeOf } from '../../platform/errors';
import { refreshCustomer } from '../../shop/chats/edit';
import { requireChat, type Address } from '../../shop/chats/store';
import type { ShopJournal, Tx } from '../../shop/events';
import type { IncomingAttachment } from '../../shop/files/attach';
import { applyEdit, noteEditTime, restoreAttachments } from '../../shop/messages/edits';
import { receiveMessage, toWireMessage } from '../../shop/messages/store';
import type { Db, MessageRow } from '../../shop/schema/tables';
import type { Messenger, Sender, Update } from '../messenger';
import { mayBeAnswered } from '../restored';

const MAX_DETAIL_LENGTH = 500;
const CONTROLS = /(?![\n\t])\p{Cc}/gu;
const LONE_SURROGATE = /\p{Surrogate}/gu;
/** What adapters call a sender whose name did not come. It must not replace a known name. */
const STAND_IN_NAME = /^Клиент (из )?(Telegram|MAX|ВКонтакте|WhatsApp)( \d+)?$/;
const graphemes = new Intl.Segmenter();

/** A messenger's text cannot be refused, so what breaks our rules is mended or cut. */
export function cleanText(raw: string, limit: number = MAX_MESSAGE_LENGTH): string {
  const text = raw
    .replace(/\r\n?/g, '\n')
    .replace(CONTROLS, '')
    .replace(LONE_SURROGATE, '\uFFFD')
    .trim();
  if (text.length <= limit) return text;
  return `${text.slice(0, graphemes.segment(text).containing(limit - 1)?.index)}…`;
}

const cleanLine = (raw: string, limit: number): string =>
  cleanText(raw.replace(/\s+/g, ' '), limit);

const cleanSender = ({ customerId, name, phone = '', username = '' }: Sender): Sender => ({
  customerId,
  name: cleanLine(name, MAX_NAME_LENGTH),
  phone: cleanLine(phone, MAX_NAME_LENGTH) || undefined,
  username: cleanLine(username, MAX_NAME_LENGTH) || undefined,
});

const isStandInName = (name: string): boolean => STAND_IN_NAME.test(name);

const cleanAttachment = (attachment: IncomingAttachment): IncomingAttachment => ({
  ...attachment,
  detail: cleanLine(attachment.detail ?? '', MAX_DETAIL_LENGTH) || undefined,
});

/** A messenger's id means something to one account only: to a new bot, a customer counts from 1 again. */
interface Origin extends Address {
  externalId: string;
  /** Unknown for a webhook that comes before the messenger has answered any call. */
  account: string | undefined;
}

/** The bare id, where the account is unknown. Release 1.0.0 stored every id so. */
const senderKeyOf = ({ externalId, account }: Origin): string =>
  account === undefined ? externalId : `${externalId}\n${account}`;

/** Whether a message that was stored under a bare id came to this account. */
async function isOwn(db: Db, row: MessageRow, origin: Origin, text: string): Promise<boolean> {
  const earlier = await db
    .selectFrom('earlier_accounts')
    .select('account')
    .where('channel', '=', origin.channel)
    .execute();
  // Webhooks left no record of their account, and their ids are unique across accounts.
  if (earlier.length === 0) return true;
  if (!earlier.some(({ account }) => account === origin.account)) return false;
  if (earlier.length === 1) return true;
  // The shop had changed its account by then, so only the text can tell.
  const { content, earlierContents = [] } = toWireMessage(row);
  return text !== '' && [content, ...earlierContents].includes(text);
}

/** The stored message that a repeat or an edit is about. */
async function findInbound(db: Db, origin: Origin, text: string): Promise<MessageRow | undefined> {
  const { channel, customerId, externalId, account } = origin;
  const rows = await db
    .selectFrom('chats')
    .innerJoin('messages', 'messages.chat_id', 'chats.id')
    .selectAll('messages')
    .where('channel', '=', channel)
    .where('customer_id', '=', customerId)
    .where('is_inbound', '=', 1)
    // The bare id, and the id with any account.
    .where('sender_key', '>=', externalId)
    .where('sender_key', '<', `${externalId}\v`)
    .execute();
  const exact = rows.find(({ sender_key }) => sender_key === senderKeyOf(origin));
  if (exact || account === undefined) return exact ?? rows[0];
  const bare = rows.find(({ sender_key }) => sender_key === externalId);
  return bare && (await isOwn(db, bare, origin, text)) ? bare : undefined;
}

type UpdateOf<Kind> = Extract<Update, { kind: Kind }>;

/** Resolves once the batch is on disk, so that it may be confirmed. Repeats change nothing. */
export type Intake = (updates: Update[], account: string | undefined) => Promise<void>;

interface Options {
  messenger: Pick<Messenger, 'name' | 'limits'>;
  journal: ShopJournal;
  newChatAi: boolean;
  onStatus(update: UpdateOf<'status'>, account: string | undefined): Promise<void>;
  onBadUpdate(error: unknown): void;
}

const NAMELESS = 'Клиент';
const EMPTY: IncomingAttachment = { kind: 'other', label: 'Пустое сообщение' };
const UNREADABLE: IncomingAttachment = { kind: 'other', label: 'Нераспознанное вложение' };

/** What SQLite says of a value, and would say again however often it was delivered. */
const BAD_VALUE = /^SQLITE_(CONSTRAINT_(?!TRIGGER)|MISMATCH|TOOBIG|RANGE)/;

function isStorageFailure(error: unknown): boolean {
  const code = codeOf(error) ?? '';
  return code.startsWith('storage_') || (code.startsWith('SQLITE_') && !BAD_VALUE.test(code));
}

/** Our own time stands in for one that is no date. */
const timeOr = (time: number, now: number): number =>
  time > 0 && time < Date.UTC(9999) ? Math.round(time) : now;

export function createIntake(options: Options): Intake {
  const { messenger, journal, newChatAi, onStatus, onBadUpdate } = options;
  const { name: channel, limits } = messenger;

  async function storeNew(
    tx: Tx,
    update: UpdateOf<'message' | 'edit'>,
    senderKey: string,
  ): Promise<number> {
    const writtenAt = timeOr(update.kind === 'message' ? update.sentAt : update.editedAt, tx.now);
    const sender = cleanSender(update.from);
    const content = cleanText(update.text);
    const attachments = update.kind === 'message' ? update.attachments.map(cleanAttachment) : [];
    const message = await receiveMessage(tx, {
      from: { ...sender, channel, name: sender.name || NAMELESS, aiEnabled: newChatAi },
      content,
      attachments: content || attachments.length > 0 ? attachments : [EMPTY],
      senderKey,
      isForPerson: await mayBeAnswered(tx.db, writtenAt),
    });
    const replyUntil =
      update.kind === 'message' && limits.replyWindowMs !== undefined
        ? writtenAt + limits.replyWindowMs
        : undefined;
    await refreshCustomer(tx, await requireChat(tx.db, message.chatId), {
      name: isStandInName(sender.name) ? undefined : sender.name,
      phone: sender.phone,
      username: sender.username,
      replyUntil,
    });
    return message.position;
  }

  function store(update: Update, account: string | undefined): Promise<void> {
    if (update.kind === 'status') return onStatus(update, account);
    return journal.write(async (tx) => {
      const { from, externalId } = update;
      const origin = { channel, customerId: from.customerId, externalId, account };
      const content = cleanText(update.text);
      const known = await findInbound(tx.db, origin, content);
      const add = (): Promise<number> => storeNew(tx, update, senderKeyOf(origin));
      if (update.kind === 'message') {
        if (known) await restoreAttachments(tx, known, update.attachments.map(cleanAttachment));
        else await add();
        return;
      }
      const at = timeOr(update.editedAt, tx.now);
      if (known) await applyEdit(tx, known, { content, at });
      else if (content) await noteEditTime(tx, await add(), at);
    });
  }

  /** Resolves to false for an update that can never be stored. */
  async function attempt(update: Update, account: string | undefined): Promise<boolean> {
    try {
      await store(update, account);
      return true;
    } catch (error) {
      if (isStorageFailure(error)) throw error;
      onBadUpdate(error);
      return false;
    }
  }

  return async (updates, account) => {
    for (const update of updates) {
      if ((await attempt(update, account)) || update.kind !== 'message') continue;
      // The operator should still learn that the customer wrote.
      await attempt({ ...update, attachments: [UNREADABLE] }, account);
    }
  };
}
