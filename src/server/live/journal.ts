import type { LiveFrame, WireChange } from '../../contract/live';
import { codeOf } from '../cli/start-error';
import type { Db } from '../db/tables';
import { Failure } from '../http/failure';
import { appendChanges, identify, lastSeq } from './store';
import { replay } from './replay';

/** One write in progress. */
export interface Tx {
  db: Db;
  /** This write's number, and so the `version` of whatever it changes. */
  seq: number;
  now: number;
  /** Logs a change for live clients. Of several to one entity, the last counts. */
  announce(change: WireChange): void;
  afterCommit(effect: () => void): void;
}

type Follower = (frame: LiveFrame) => void;

/** SQLite says `FULL` for a full disk alone. A quota or a limit on file size is a failed write. */
function reportNoRoom(cause: unknown): never {
  const isOutOfRoom = /^SQLITE_(FULL|IOERR_WRITE|IOERR_SHMSIZE)$/.test(codeOf(cause) ?? '');
  throw isOutOfRoom ? Object.assign(new Failure('storage_full'), { cause }) : cause;
}

/**
 * The only way to write. A change and its log entry share a transaction, and followers hear of
 * it after the commit, in the order of commits.
 */
export class Journal {
  private readonly followers = new Set<Follower>();
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly db: Db,
    private readonly now: () => number,
  ) {}

  /** Resolves once the write is on disk. `work` must query through `tx.db` only. */
  write<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      const announced = new Map<string, WireChange>();
      const effects: (() => void)[] = [];

      const commit = this.db.transaction().execute(async (db) => {
        const seq = (await lastSeq(db)) + 1;
        const result = await work({
          db,
          seq,
          now: this.now(),
          announce: (change) => announced.set(`${change.kind} ${identify(change)}`, change),
          afterCommit: (effect) => effects.push(effect),
        });
        const changes = [...announced.values()];
        if (changes.length > 0) await appendChanges(db, seq, changes);
        return { result, seq, changes };
      });

      const { result, seq, changes } = await commit.catch(reportNoRoom);
      if (changes.length > 0) {
        for (const follower of this.followers) follower({ type: 'changes', seq, changes });
      }
      for (const effect of effects) effect();
      return result;
    });
  }

  /** Sends what was missed after `since`, then every later change, until `signal` aborts. */
  follow(since: number | undefined, follower: Follower, signal: AbortSignal): Promise<void> {
    // Taking a turn means that no write falls between the replay and the subscription.
    return this.inTurn(async () => {
      const missed = await replay(this.db, since);
      if (signal.aborted) return;
      this.followers.add(follower);
      signal.addEventListener('abort', () => this.followers.delete(follower));
      follower(missed);
    });
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const turn = this.lastTurn.then(task);
    // The failure is the caller's to handle; the next task only waits for the turn to end.
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }
}
