import { once, setMaxListeners } from 'node:events';
import { pause, startDeadline, withDeadline } from '../../platform/timers';
import type { ShopJournal, Tx } from '../../shop/events';
import type { Files } from '../../shop/files/files';
import { findMessage, findMessages, toWireMessage } from '../../shop/messages/store';
import type { Db } from '../../shop/schema/tables';
import type { Link } from '../link';
import { channelIdOf } from '../message-ids';
import { MessengerFault, type Messenger, type Outgoing, type OutgoingFile } from '../messenger';
import { faultOf } from '../transport/faults';
import { UPLOAD_DEADLINE_MS } from '../transport/uploads';
import { FAULT_PAUSE_MS } from './dispatcher';
import { reasons } from './outbound.text';
import { claim, noteFault } from './queue';
import type { Receipts } from './receipts';
import {
  attachmentIdsOf,
  buttonsOf,
  findByKey,
  findNext,
  partsOf,
  partsWithButtons,
  updatePart,
  type Part,
} from './store';

export const TEXT_TIMEOUT_MS = 30_000;
/** The chat's next reply waits for it. */
const REMOVAL_TIMEOUT_MS = 5_000;

/** The messenger's id for what was sent, or what went wrong. */
type Outcome = string | MessengerFault;

export interface SenderOptions {
  db: Db;
  journal: ShopJournal;
  messenger: Messenger;
  files: Pick<Files, 'readForSending'>;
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
    const { db, journal, messenger, link, onError } = this.options;
    const part = await findNext(db, chatId);
    if (!part) return;
    const files = await this.readFiles(part).catch((error: unknown) => void onError(error));
    const replyTo = await this.findQuoted(part);
    const asked = await this.findPastQuestions(part);
    if (this.life.signal.aborted) return;

    const recipient = await journal.write((tx) => claim(tx, messenger, part));
    if (!recipient) return;
    if (!files) return this.record(part, new MessengerFault('refused', reasons.noFile));

    const outcome = await this.request({
      ...recipient,
      key: part.key,
      text: part.text,
      files,
      replyTo,
      buttons: buttonsOf(part),
      hasOldButtons: asked.length > 0,
    });
    const fault = typeof outcome === 'string' ? null : outcome;
    // Before the write, during which other chats would go on sending.
    link.noteSend(fault, fault?.kind === 'uncertain' && !messenger.deduplicates);
    await this.record(part, outcome);
    if (!fault) for (const question of asked) await this.closeQuestion(question);
  }

  /** Cuts the requests in flight short, for good. */
  abort(): void {
    this.life.abort();
  }

  /** Null if one of them is gone. */
  private async readFiles(part: Part): Promise<OutgoingFile[] | null> {
    const { files, messenger } = this.options;
    const read: OutgoingFile[] = [];
    for (const id of attachmentIdsOf(part)) {
      const file = await files.readForSending(id, messenger.limits.photoBytes);
      if (!file) return null;
      read.push(file);
    }
    return read;
  }

  /** Looked up this late because a quoted reply of ours has no id until it has been sent. */
  private async findQuoted(part: Part): Promise<string | undefined> {
    const { db, link } = this.options;
    const [message] = await findMessages(db, [part.message_id]);
    const id = message && toWireMessage(message).quote?.messageId;
    if (!id || (await partsOf(db, part.message_id))[0]?.id !== part.id) return undefined;
    const quoted = await findMessage(db, id);
    return quoted && !quoted.is_deleted ? channelIdOf(db, quoted, link.account) : undefined;
  }

  /** The earlier parts whose buttons this one takes away. */
  private async findPastQuestions(part: Part): Promise<Part[]> {
    const { db, messenger } = this.options;
    if (messenger.limits.buttons.outlastAlbum && attachmentIdsOf(part).length > 1) return [];
    return (await partsWithButtons(db, part.chat_id)).filter(({ id }) => id < part.id);
  }

  /** Buttons that could not be removed now are tried again after the chat's next part. */
  private async closeQuestion(part: Part): Promise<void> {
    const { journal, messenger, link } = this.options;
    const { removeButtons, limits } = messenger;
    const { external_id: externalId, account, text } = part;
    if (removeButtons && externalId !== null && account === link.account) {
      await pause(limits.chatIntervalMs, this.life.signal);
      try {
        await withDeadline(REMOVAL_TIMEOUT_MS, this.life.signal, (signal) =>
          removeButtons({ externalId, text }, signal),
        );
      } catch (error) {
        if (faultOf(error).kind !== 'refused') return;
      }
    }
    await journal.write((tx) => updatePart(tx, part, { buttons: null }));
  }

  private async request(outgoing: Outgoing): Promise<Outcome> {
    const unconfirmed = new MessengerFault('uncertain', reasons.unconfirmed);
    const timeoutMs = outgoing.files?.length ? UPLOAD_DEADLINE_MS : TEXT_TIMEOUT_MS;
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
