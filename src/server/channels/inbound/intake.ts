// Stores what a messenger delivered, whether by a poll or by a webhook.
import { MAX_MESSAGE_LENGTH, MAX_NAME_LENGTH } from '../../../contract/limits';
import { codeOf } from '../../platform/errors';
import { refreshCustomer } from '../../shop/chats/edit';
import { requireChat } from '../../shop/chats/store';
import type { ShopJournal, Tx } from '../../shop/events';
import type { IncomingAttachment } from '../../shop/files/attach';
import {
  applyEdit,
  findInbound,
  noteEditTime,
  restoreAttachments,
} from '../../shop/messages/edits';
import { receiveMessage } from '../../shop/messages/store';
import type { Messenger, Sender, Update } from '../messenger';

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

export const cleanSender = ({ customerId, name, phone = '' }: Sender): Sender => ({
  customerId,
  name: cleanLine(name, MAX_NAME_LENGTH),
  phone: cleanLine(phone, MAX_NAME_LENGTH) || undefined,
});

export const isStandInName = (name: string): boolean => STAND_IN_NAME.test(name);

export const cleanAttachment = (attachment: IncomingAttachment): IncomingAttachment => ({
  ...attachment,
  detail: cleanLine(attachment.detail ?? '', MAX_DETAIL_LENGTH) || undefined,
});

type UpdateOf<Kind> = Extract<Update, { kind: Kind }>;

/** Resolves once the batch is on disk, so that it may be confirmed. Repeats change nothing. */
export type Intake = (updates: Update[]) => Promise<void>;

interface Options {
  messenger: Pick<Messenger, 'name' | 'limits'>;
  journal: ShopJournal;
  newChatAi: boolean;
  onStatus(update: UpdateOf<'status'>): Promise<void>;
  onBadUpdate(error: unknown): void;
}

const NAMELESS = 'Клиент';
const EMPTY: IncomingAttachment = { kind: 'other', label: 'Пустое сообщение' };
const UNREADABLE: IncomingAttachment = { kind: 'other', label: 'Нераспознанное вложение' };

/** What SQLite says of a value, and would say again however often it was delivered. */
const BAD_VALUE = /^SQLITE_(CONSTRAINT_(?!TRIGGER)|MISMATCH|TOOBIG|RANGE)/;

function isStorageFailure(error: unknown): boolean {
  const code = codeOf(error) ?? '';
  return code === 'storage_full' || (code.startsWith('SQLITE_') && !BAD_VALUE.test(code));
}

/** Our own time stands in for one that is no date. */
const timeOr = (time: number, now: number): number =>
  time > 0 && time < Date.UTC(9999) ? Math.round(time) : now;

export function createIntake(options: Options): Intake {
  const { messenger, journal, newChatAi, onStatus, onBadUpdate } = options;
  const { name: channel, limits } = messenger;

  async function storeNew(tx: Tx, update: UpdateOf<'message' | 'edit'>): Promise<number> {
    const sender = cleanSender(update.from);
    const content = cleanText(update.text);
    const attachments = update.kind === 'message' ? update.attachments.map(cleanAttachment) : [];
    const message = await receiveMessage(tx, {
      from: { ...sender, channel, name: sender.name || NAMELESS, aiEnabled: newChatAi },
      content,
      attachments: content || attachments.length > 0 ? attachments : [EMPTY],
      senderKey: update.externalId,
    });
    const replyUntil =
      update.kind === 'message' && limits.replyWindowMs !== undefined
        ? timeOr(update.sentAt, tx.now) + limits.replyWindowMs
        : undefined;
    await refreshCustomer(tx, await requireChat(tx.db, message.chatId), {
      name: isStandInName(sender.name) ? undefined : sender.name,
      phone: sender.phone,
      replyUntil,
    });
    return message.position;
  }

  function store(update: Update): Promise<void> {
    if (update.kind === 'status') return onStatus(update);
    return journal.write(async (tx) => {
      const address = { channel, customerId: update.from.customerId };
      const known = await findInbound(tx.db, address, update.externalId);
      if (update.kind === 'message') {
        if (known) await restoreAttachments(tx, known, update.attachments.map(cleanAttachment));
        else await storeNew(tx, update);
        return;
      }
      const edit = { content: cleanText(update.text), at: timeOr(update.editedAt, tx.now) };
      if (known) await applyEdit(tx, known, edit);
      else if (edit.content) await noteEditTime(tx, await storeNew(tx, update), edit.at);
    });
  }

  /** Resolves to false for an update that can never be stored. */
  async function attempt(update: Update): Promise<boolean> {
    try {
      await store(update);
      return true;
    } catch (error) {
      if (isStorageFailure(error)) throw error;
      onBadUpdate(error);
      return false;
    }
  }

  return async (updates) => {
    for (const update of updates) {
      if ((await attempt(update)) || update.kind !== 'message') continue;
      // The operator should still learn that the customer wrote.
      await attempt({ ...update, attachments: [UNREADABLE] });
    }
  };
}
