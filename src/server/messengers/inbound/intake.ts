// Stores what a messenger delivered, whether by a poll or by a webhook.
import { refreshCustomer } from '../../chats/customer';
import { requireChat } from '../../chats/store';
import { codeOf } from '../../cli/start-error';
import type { Journal, Tx } from '../../live/journal';
import type { Exchange } from '../../messages/exchange';
import type { IncomingAttachment, Messenger, Update } from '../messenger';
import { cleanAttachment, cleanSender, cleanText, isStandInName } from './clean';
import { applyEdit, findInbound, noteEditTime, restoreAttachments } from './edits';

type UpdateOf<Kind> = Extract<Update, { kind: Kind }>;

/** Resolves once the batch is on disk, so that it may be confirmed. Repeats change nothing. */
export type Intake = (updates: Update[]) => Promise<void>;

interface Options {
  messenger: Pick<Messenger, 'name' | 'limits'>;
  journal: Journal;
  exchange: Exchange;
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
  const { messenger, journal, exchange, onStatus, onBadUpdate } = options;
  const { name: channel, limits } = messenger;

  async function admit(tx: Tx, update: UpdateOf<'message' | 'edit'>): Promise<number> {
    const sender = cleanSender(update.from);
    const content = cleanText(update.text);
    const attachments = update.kind === 'message' ? update.attachments.map(cleanAttachment) : [];
    const message = await exchange.admit(tx, {
      from: { ...sender, channel, name: sender.name || NAMELESS },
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
        else await admit(tx, update);
        return;
      }
      const edit = { content: cleanText(update.text), at: timeOr(update.editedAt, tx.now) };
      if (known) await applyEdit(tx, known, edit);
      else if (edit.content) await noteEditTime(tx, await admit(tx, update), edit.at);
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
