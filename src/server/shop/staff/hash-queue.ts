import pLimit from 'p-limit';
import { Failure } from '../../platform/http/failure';
import { hashPassword } from './password';

/** Leaves half of Node's four worker threads to the files that the pages are read from. */
const AT_ONCE = 2;
const MAX_WAITING = 30;

/** Every password that the server hashes or checks waits here. */
export class HashQueue {
  readonly inTurn = pLimit(AT_ONCE);
  private readonly byAccount = new Map<number | undefined, ReturnType<typeof pLimit>>();

  get isFull(): boolean {
    return this.inTurn.pendingCount >= MAX_WAITING;
  }

  /** An account holds one place at a time, so it crowds out neither sign-ins nor a colleague. */
  async hash(password: string, askedBy: number | undefined): Promise<string> {
    const own = this.byAccount.get(askedBy) ?? pLimit(1);
    this.byAccount.set(askedBy, own);
    if (own.pendingCount >= MAX_WAITING) throw new Failure('rate_limited');
    return own(() => this.inTurn(() => hashPassword(password)));
  }
}
