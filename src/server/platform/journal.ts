import { setImmediate } from 'node:timers/promises';
import { CompiledQuery, sql, type Kysely } from 'kysely';
import type { WireChange } from '../../contract/live';
import { codeOf } from './errors';
import { Failure } from './http/failure';
import type { Storage } from './storage';

/** One write in progress. */
export interface Write<Tables, Event> {
  db: Kysely<Tables>;
  /** This write's number, and so the `version` of whatever it changes. */
  seq: number;
  now: number;
  /** Logs a change to the entity with this id for live clients. Of several, the last counts. */
  announce(id: string, change: WireChange): void;
  /** Runs the subscribers inside this write, in their order. One that throws undoes it. */
  raise(event: Event): Promise<void>;
  /** Runs `step` last in the commit, and once however many of its writes ask. If it fails, all do. */
  beforeCommit(step: Step<Tables>): void;
  afterCommit(effect: () => void): void;
}

type Step<Tables> = (db: Kysely<Tables>) => Promise<unknown>;

type Handler<Tables, Event, Heard> = (tx: Write<Tables, Event>, event: Heard) => unknown;

export type Handlers<Tables, Event extends { type: string }> = {
  [Type in Event['type']]?: Handler<Tables, Event, Event & { type: Type }>;
};

type Follower = (seq: number, changes: WireChange[]) => void;
/** Reads the log: from where its follower began, or after this write. */
type CatchUp = (since?: number) => Promise<void>;

interface Job<Tx> {
  /** Does the work, and returns what tells its caller that it is on disk. */
  run(tx: Tx): Promise<() => void>;
  reject(error: unknown): void;
}

interface Done {
  seq: number;
  changes: [id: string, WireChange][];
  /** In order, the last being the caller's answer. */
  effects: (() => void)[];
  reject(error: unknown): void;
}

const MAX_GROUP = 100;
/** A group that has worked this long commits, and lets others by before it does the rest. */
const MAX_COMMIT_MS = 20;
/** How many of the latest writes a client can catch up on. */
export const LOG_LENGTH = 2_000;

/** SQLite says `FULL` for a full disk alone. A quota or a limit on file size is a failed write. */
const OUT_OF_ROOM = /^SQLITE_(FULL|IOERR_WRITE|IOERR_SHMSIZE)$/;

const SAVEPOINT = CompiledQuery.raw('SAVEPOINT write');
const RELEASE = CompiledQuery.raw('RELEASE write');

export async function lastSeq<Tables>(db: Kysely<Tables>): Promise<number> {
  const { rows } = await sql<{ seq: number | null }>`SELECT max(seq) AS seq FROM changes`.execute(
    db,
  );
  return rows[0]?.seq ?? 0;
}

async function logChanges<Tables>(db: Kysely<Tables>, writes: Done[]): Promise<void> {
  const rows = writes.flatMap(({ seq, changes }) =>
    changes.map(([id, { kind }]) => [seq, kind, id] as const),
  );
  const last = rows.at(-1);
  if (!last) return;
  // One parameter however many rows, so the statement is prepared once.
  await sql`INSERT INTO changes (seq, kind, entity_id)
    SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(${JSON.stringify(rows)})`.execute(
    db,
  );
  await sql`DELETE FROM changes WHERE seq <= ${last[0] - LOG_LENGTH}`.execute(db);
}

/**
 * The only way to write. A change, all that its subscribers add and its log entry share a
 * transaction, and followers hear of it after the commit, in the order of commits. Writes that come
 * together share one commit, and so one wait for the disk, yet each succeeds or fails alone.
 */
export class Journal<Tables, Event extends { type: string }> {
  private readonly subscribers: Handlers<Tables, Event>[] = [];
  private readonly followers = new Map<Follower, CatchUp | undefined>();
  private lastTurn: Promise<unknown> = Promise.resolve();
  /** The group that has not begun yet, and so still takes writes. */
  private gathering: Job<Write<Tables, Event>>[] | null = null;

  constructor(
    private readonly db: Kysely<Tables>,
    private readonly now: () => number,
    /** A server's; a command does not live long enough to need one. */
    private readonly storage?: Storage<Tables>,
  ) {}

  subscribe(...subscribers: Handlers<Tables, Event>[]): void {
    this.subscribers.push(...subscribers);
  }

  /** Resolves once the write is on disk. `work` must query through `tx.db` only. */
  write<Result>(work: (tx: Write<Tables, Event>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.openGroup().push({
        run: (tx) => work(tx).then((result) => () => resolve(result)),
        reject: (error) => reject(this.explain(error)),
      });
    });
  }

  /** Tells of every later write until `signal` aborts. None falls between `catchUp` and those. */
  follow(follower: Follower, signal: AbortSignal, catchUp?: CatchUp): Promise<void> {
    return this.hold(async () => {
      await catchUp?.();
      if (signal.aborted) return;
      this.followers.set(follower, catchUp);
      signal.addEventListener('abort', () => this.followers.delete(follower));
    });
  }

  /** Lets a worker write on its own connection. Followers then catch up on what it logged. */
  lend<Result>(task: (now: number) => Promise<Result>): Promise<Result> {
    return this.hold(async () => {
      this.storage?.requirePresent();
      const since = await lastSeq(this.db);
      const result = await task(this.now());
      if ((await lastSeq(this.db)) === since) return result;
      for (const catchUp of this.followers.values()) await catchUp?.(since);
      return result;
    });
  }

  /** Queues every later write until `task` is over. */
  hold<Result>(task: () => Promise<Result>): Promise<Result> {
    this.gathering = null;
    return this.inTurn(task);
  }

  private explain(cause: unknown): unknown {
    if (!OUT_OF_ROOM.test(codeOf(cause) ?? '')) return cause;
    if (this.storage) this.storage.isFull = true;
    return Object.assign(new Failure('storage_full'), { cause });
  }

  private openGroup(): Job<Write<Tables, Event>>[] {
    if (this.gathering && this.gathering.length < MAX_GROUP) return this.gathering;
    const group: Job<Write<Tables, Event>>[] = (this.gathering = []);
    this.inTurn(async () => {
      // Lets the other requests that have already arrived join.
      await setImmediate();
      if (this.gathering === group) this.gathering = null;
      for (const left = [...group]; left.length > 0;) {
        this.storage?.requirePresent();
        const done = await this.db.transaction().execute((db) => this.runGroup(db, left));
        this.storage?.requirePresent();
        for (const one of done) this.publish(one);
        if (left.length > 0) await setImmediate();
      }
    }).catch((error: unknown) => group.forEach((job) => job.reject(error)));
    return group;
  }

  /** Takes the jobs that it has time for out of `group`. */
  private async runGroup(db: Kysely<Tables>, group: Job<Write<Tables, Event>>[]): Promise<Done[]> {
    const done: Done[] = [];
    const lastSteps = new Set<Step<Tables>>();
    let seq = (await lastSeq(db)) + 1;
    const until = performance.now() + MAX_COMMIT_MS;
    do {
      const { run, reject } = group.shift()!;
      const announced = new Map<string, Done['changes'][number]>();
      const effects: (() => void)[] = [];
      const tx: Write<Tables, Event> = {
        db,
        seq,
        now: this.now(),
        announce: (id, change) => announced.set(`${change.kind} ${id}`, [id, change]),
        raise: async (event) => {
          const type: Event['type'] = event.type;
          for (const handlers of this.subscribers) await handlers[type]?.(tx, event);
        },
        beforeCommit: (step) => lastSteps.add(step),
        afterCommit: (effect) => effects.push(effect),
      };
      await db.executeQuery(SAVEPOINT);
      try {
        const answer = await run(tx);
        done.push({ seq, changes: [...announced.values()], effects: [...effects, answer], reject });
        if (announced.size > 0) seq++;
      } catch (error) {
        // On a full disk SQLite has undone the whole group, which then fails for that reason.
        await sql`ROLLBACK TO write`.execute(db).catch(() => Promise.reject(error));
        reject(error);
      }
      await db.executeQuery(RELEASE);
    } while (group.length > 0 && performance.now() < until);
    for (const step of lastSteps) await step(db);
    await logChanges(db, done);
    return done;
  }

  private publish({ seq, changes, effects, reject }: Done): void {
    try {
      const told = changes.map(([, change]) => change);
      if (told.length > 0) for (const follower of this.followers.keys()) follower(seq, told);
      for (const effect of effects) effect();
    } catch (error) {
      reject(error);
    }
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const turn = this.lastTurn.then(task);
    // The failure is the caller's to handle; the next task only waits for the turn to end.
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }
}
