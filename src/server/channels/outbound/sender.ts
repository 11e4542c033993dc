import { once, setMaxListeners } from 'node:events';
import { pause, startDeadline } from '../../platform/timers';
import type { ShopJournal, Tx } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import type { Link } from '../link';
import { MessengerFault, type Messenger, type Outgoing } from '../messenger';
import { FAULT_PAUSE_MS } from './dispatcher';
import { reasons } from './outbound.text';
import { claim, noteFault } from './queue';
import type { Receipts } from './receipts';
import { findByKey, findNext, type Part } from './store';

export const TEXT_TIMEOUT_MS = 30_000;
const PHOTO_TIMEOUT_MS = 120_000;

type Photo = NonNullable<Outgoing['photo']>;

/** The messenger's id for what was sent, or what went wrong. */
type Outcome = string | MessengerFault;

export interface SenderOptions {
  db: Db;
  journal: ShopJournal;
  messenger: Messenger;
  files: { photoFor(messageId: number, maxBytes: number): Promise<Photo | null> };
  link: Pick<Link, 'account' | 'noteSend'>;
  /** Told of a fault of our own, such as a full disk. The queue carries on after it. */
  onError(error: unknown): void;
}

/** Carries one part at a time: marks it on disk, makes the request, and stores what came of it. */
export class Sender {
  private readonly life = new AbortController();

  constructor(
    private readonly options: SenderOptions,
    private readonly receipts: Receipts,
  ) {
    setMaxListeners(0, this.life.signal);
  }

  async sendNext(chatId: string): Promise<void> {
    const { db, journal, messenger, files, link, onError } = this.options;
    const part = await findNext(db, chatId);
    if (!part) return;
    const photo = part.has_photo
      ? await files.photoFor(part.message_id, messenger.limits.photoBytes).catch((error) => {
          onError(error);
          return null;
        })
      : undefined;
    if (this.life.signal.aborted) return;

    const customerId = await journal.write((tx) => claim(tx, messenger, part));
    if (customerId === null) return;
    if (photo === null) return this.record(part, new MessengerFault('refused', reasons.noPhoto));

    const outcome = await this.request({ customerId, key: part.key, text: part.text, photo });
    const fault = typeof outcome === 'string' ? null : outcome;
    // Before the write, during which other chats would go on sending.
    link.noteSend(fault, fault?.kind === 'uncertain' && !messenger.deduplicates);
    await this.record(part, outcome);
  }

  /** Cuts the requests in flight short, for good. */
  abort(): void {
    this.life.abort();
  }

  private async request(outgoing: Outgoing): Promise<Outcome> {
    const unconfirmed = new MessengerFault('uncertain', reasons.unconfirmed);
    const timeoutMs = outgoing.photo ? PHOTO_TIMEOUT_MS : TEXT_TIMEOUT_MS;
    const attempt = startDeadline(timeoutMs, this.life.signal);
    try {
      return await Promise.race([
        once(attempt.signal, 'abort').then(() => unconfirmed),
        this.options.messenger.send(outgoing, attempt.signal),
      ]);
    } catch (error) {
      if (error instanceof MessengerFault) return error;
      if (!attempt.signal.aborted) this.options.onError(error);
      return unconfirmed;
    } finally {
      attempt.abort();
    }
  }

  /** The outcome is known nowhere else, so the chat waits until the disk takes it. */
  private async record({ key }: Part, outcome: Outcome): Promise<void> {
    const { journal, messenger, link, onError } = this.options;
    const store = async (tx: Tx): Promise<void> => {
      // Meanwhile the chat may have been erased, or a status may have come.
      const part = await findByKey(tx.db, key);
      if (!part) return;
      if (typeof outcome === 'string')
        await this.receipts.noteAccepted(tx, part, outcome, link.account);
      else await noteFault(tx, messenger, part, outcome);
    };
    do {
      try {
        return await journal.write(store);
      } catch (error) {
        onError(error);
        await pause(FAULT_PAUSE_MS, this.life.signal);
      }
    } while (!this.life.signal.aborted);
  }
}
