import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import type { LiveFrame, WireChange } from '../../contract/live';
import { codeOf } from '../cli/start-error';
import type { Db } from '../db/tables';
import { Failure } from '../http/failure';
import { appendChanges, identify, lastSeq, type Logged } from './store';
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

interface Write {
  /** Does the work, and returns what tells its caller that it is on disk. */
  run(tx: Tx): Promise<() => void>;
  reject(error: unknown): void;
}

interface Done extends Logged {
  write: Write;
  /** In order, the last being the caller's answer. */
  effects: (() => void)[];
}

const MAX_GROUP = 100;

/** SQLite says `FULL` for a full disk alone. A quota or a limit on file size is a failed write. */
function explained(cause: unknown): unknown {
  const isOutOfRoom = /^SQLITE_(FULL|IOERR_WRITE|IOERR_SHMSIZE)$/.test(codeOf(cause) ?? '');
  return isOutOfRoom ? Object.assign(new Failure('storage_full'), { cause }) : cause;
}

/**
 * The only way to write. A change and its log entry share a transaction, and followers hear of
 * it after the commit, in the order of commits. Writes that come together share one commit, and
 * so one wait for the disk, yet each succeeds or fails alone.
 */
export class Journal {
  private readonly followers = new Set<Follower>();
  private lastTurn: Promise<unknown> = Promise.resolve();
  /** The group that has not begun yet, and so still takes writes. */
  private gathering: Write[] | null = null;

  constructor(
    private readonly db: Db,
    private readonly now: () => number,
  ) {}

  /** Resolves once the write is on disk. `work` must query through `tx.db` only. */
  write<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const run = (tx: Tx): Promise<() => void> => work(tx).then((result) => () => resolve(result));
      this.openGroup().push({ run, reject: (error) => reject(explained(error)) });
    });
  }

  /** Sends what was missed after `since`, then every later change, until `signal` aborts. */
  follow(since: number | undefined, follower: Follower, signal: AbortSignal): Promise<void> {
    // Taking a turn means that no write falls between the replay and the subscription.
    this.gathering = null;
    return this.inTurn(async () => {
      const missed = await replay(this.db, since);
      if (signal.aborted) return;
      this.followers.add(follower);
      signal.addEventListener('abort', () => this.followers.delete(follower));
      follower(missed);
    });
  }

  private openGroup(): Write[] {
    if (this.gathering && this.gathering.length < MAX_GROUP) return this.gathering;
    const group: Write[] = (this.gathering = []);
    this.inTurn(async () => {
      // Lets the other requests that have already arrived join.
      await setImmediate();
      if (this.gathering === group) this.gathering = null;
      const done = await this.db.transaction().execute((db) => this.runGroup(db, group));
      for (const one of done) this.publish(one);
    }).catch((error: unknown) => group.forEach((write) => write.reject(error)));
    return group;
  }

  private async runGroup(db: Db, group: Write[]): Promise<Done[]> {
    const done: Done[] = [];
    let seq = (await lastSeq(db)) + 1;
    for (const write of group) {
      const announced = new Map<string, WireChange>();
      const effects: (() => void)[] = [];
      await sql`SAVEPOINT write`.execute(db);
      try {
        const answer = await write.run({
          db,
          seq,
          now: this.now(),
          announce: (change) => announced.set(`${change.kind} ${identify(change)}`, change),
          afterCommit: (effect) => effects.push(effect),
        });
        done.push({ write, seq, changes: [...announced.values()], effects: [...effects, answer] });
        if (announced.size > 0) seq++;
      } catch (error) {
        // On a full disk SQLite has undone the whole group, which then fails for that reason.
        await sql`ROLLBACK TO write`.execute(db).catch(() => Promise.reject(error));
        write.reject(error);
      }
      await sql`RELEASE write`.execute(db);
    }
    await appendChanges(db, done);
    return done;
  }

  private publish({ write, seq, changes, effects }: Done): void {
    try {
      if (changes.length > 0) {
        for (const follower of this.followers) follower({ type: 'changes', seq, changes });
      }
      for (const effect of effects) effect();
    } catch (error) {
      write.reject(error);
    }
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const turn = this.lastTurn.then(task);
    // The failure is the caller's to handle; the next task only waits for the turn to end.
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }
}
