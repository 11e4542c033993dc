// Stores what a messenger delivered, whether by a poll or by a webhook.
import { codeOf } from '../../platform/errors';
import type { ShopJournal } from '../../shop/events';
import { noteGap } from '../../shop/settings/gaps';
import type { Update, UpdateOf } from '../messenger';
import { notePersonalAccount } from '../personal-accounts';
import { described, UNREADABLE } from './content';
import { record, type Source } from './record';

/** Resolves once the batch is on disk, so that it may be confirmed. Repeats change nothing. */
export type Intake = (updates: Update[], account: string | undefined) => Promise<void>;

interface Options extends Omit<Source, 'account'> {
  journal: ShopJournal;
  onStatus(update: UpdateOf<'status'>, account: string | undefined): Promise<void>;
  onBadUpdate(error: unknown): void;
}

const UNSTORABLE = described('Нераспознанное вложение');

/** What SQLite says of a value, and would say again however often it was delivered. */
const BAD_VALUE = /^SQLITE_(CONSTRAINT_(?!TRIGGER)|MISMATCH|TOOBIG|RANGE)/;

function isStorageFailure(error: unknown): boolean {
  const code = codeOf(error) ?? '';
  return code.startsWith('storage_') || (code.startsWith('SQLITE_') && !BAD_VALUE.test(code));
}

export function createIntake(options: Options): Intake {
  const { messenger, journal, newChatAi, onStatus, onBadUpdate } = options;

  function store(update: Update, account: string | undefined): Promise<void> {
    if (update.kind === 'status') return onStatus(update, account);
    return journal.write(async (tx) => {
      if (update.kind === 'gap') await noteGap(tx, messenger.name, update.cause);
      else if (update.kind === 'account') {
        await notePersonalAccount(tx, { channel: messenger.name, bot: account }, update.account);
      } else await record(tx, { messenger, account, newChatAi }, update);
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
      if (await attempt({ ...update, attachments: [UNSTORABLE] }, account)) continue;
      await attempt(UNREADABLE, account);
    }
  };
}
