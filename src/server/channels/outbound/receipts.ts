import type { Tx } from '../../shop/events';
import { MessengerFault, type Update } from '../messenger';
import { reasons } from './outbound.text';
import { advance } from './progress';
import { DOUBTFUL_ATTEMPTS, sendAgain } from './queue';
import { findByExternalId, findByKey, updatePart, type Part } from './store';

export type StatusUpdate = Extract<Update, { kind: 'status' }>;

/** Most unmatched statuses are about messages that another program sent from the same account. */
const MAX_UNMATCHED = 2_000;

/** Matches the statuses that a messenger reports to the parts that they are about. */
export class Receipts {
  /**
   * Those that matched nothing, perhaps because the send has yet to return its id. Memory is
   * enough: after a crash that id is never learnt.
   */
  private readonly unmatched: StatusUpdate[] = [];

  constructor(private readonly channel: string) {}

  async noteStatus(tx: Tx, update: StatusUpdate, account: string | undefined): Promise<void> {
    const { key, externalId, status, reason = reasons.refused, retryAfterMs } = update;
    const part =
      (key === undefined ? undefined : await findByKey(tx.db, key)) ??
      (await findByExternalId(tx.db, this.channel, externalId, account));
    if (part?.channel !== this.channel) {
      if (this.unmatched.push(update) > MAX_UNMATCHED) this.unmatched.shift();
      return;
    }
    // The operator has already asked for another attempt.
    if (status === 'failed' && part.state === 'queued') return;
    const isUnsettled = ['sending', 'unknown', 'sent'].includes(part.state);
    if (retryAfterMs !== undefined && isUnsettled && part.attempts < DOUBTFUL_ATTEMPTS) {
      return sendAgain(tx, part, new MessengerFault('throttled', reason, retryAfterMs));
    }
    if (part.external_id === null) await updatePart(tx, part, { external_id: externalId, account });
    await advance(tx, part, status, status === 'failed' ? reason : null);
  }

  /** The messenger has accepted the part under this id. */
  async noteAccepted(
    tx: Tx,
    part: Part,
    externalId: string,
    account: string | undefined,
  ): Promise<void> {
    await updatePart(tx, part, { external_id: externalId, account });
    await advance(tx, part, 'sent');
    for (const early of this.unmatched.filter((update) => update.externalId === externalId)) {
      await this.noteStatus(tx, early, account);
    }
  }
}
