// Who answered the customers, and how soon.
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { isNotFromSpam } from '../shop/chats/lists';
import type { Db } from '../shop/schema/tables';
import type { OpenTime } from './open-time';
import { QUARTER_MS, type Span } from './period';
import { sorted, type Waits } from './waits';

/** Stands for the id of whoever worked before the shop had accounts. */
export const NO_ACCOUNT = 0;

export interface OperatorReplies {
  replies: number;
  chats: Set<string>;
  waits: Waits;
  /** It holds the name of an account that has been removed. */
  lastMessageId: number;
}

export interface Replies {
  assistantWaits: Waits;
  /** Less the time that the shop was shut. */
  peopleWaits: Waits;
  /** People's replies to a wait during which the shop was never open. */
  outsideHours: number;
  byOperator: Map<number, OperatorReplies>;
}

interface WaitsRow {
  /** Null for the assistant. */
  operator_id: number | null;
  /** JSON: two arrays of one length, which cross from SQLite faster than rows. */
  ends: string;
  lengths: string;
}

async function listWaits(db: Db, { from, to }: Span): Promise<WaitsRow[]> {
  const { rows } = await sql<WaitsRow>`
    SELECT operator_id, json_group_array(replied_at) AS ends, json_group_array(wait_ms) AS lengths
    FROM first_replies
    WHERE replied_at >= ${from * QUARTER_MS} AND replied_at < ${to * QUARTER_MS} AND ${isNotFromSpam}
    GROUP BY operator_id`.execute(db);
  return rows;
}

interface RepliesRow {
  author_id: number | null;
  replies: number;
  /** JSON */
  chats: string;
  last_id: number;
}

async function listReplies(db: Db, { from, to }: Span): Promise<RepliesRow[]> {
  const { rows } = await sql<RepliesRow>`
    SELECT author_id, count(*) AS replies, json_group_array(DISTINCT chat_id) AS chats,
      max(id) AS last_id
    FROM messages INDEXED BY operator_replies
    WHERE author = 'operator' AND is_aside = 0 AND ${isNotFromSpam}
      AND created_at >= ${from * QUARTER_MS} AND created_at < ${to * QUARTER_MS}
    GROUP BY author_id`.execute(db);
  return rows;
}

/** Lets other requests by between the days. */
export async function sumReplies(db: Db, days: Span[], openTime: OpenTime): Promise<Replies> {
  const assistantWaits: number[] = [];
  const peopleWaits: number[] = [];
  let outsideHours = 0;
  const operators = new Map<number, Omit<OperatorReplies, 'waits'> & { waits: number[] }>();
  function operatorWith(id: number) {
    const found = operators.get(id) ?? {
      replies: 0,
      chats: new Set(),
      waits: [],
      lastMessageId: 0,
    };
    operators.set(id, found);
    return found;
  }

  for (const [index, day] of days.entries()) {
    if (index > 0) await setImmediate();
    for (const { author_id, replies, chats, last_id } of await listReplies(db, day)) {
      const operator = operatorWith(author_id ?? NO_ACCOUNT);
      operator.replies += replies;
      operator.lastMessageId = last_id;
      for (const chatId of JSON.parse(chats) as string[]) operator.chats.add(chatId);
    }
    for (const { operator_id, ends, lengths } of await listWaits(db, day)) {
      const endTimes = JSON.parse(ends) as number[];
      for (const [at, length] of (JSON.parse(lengths) as number[]).entries()) {
        if (operator_id === null) {
          assistantWaits.push(length);
          continue;
        }
        const wait = openTime(endTimes[at]! - length, endTimes[at]!);
        if (wait === null) outsideHours += 1;
        else for (const list of [peopleWaits, operatorWith(operator_id).waits]) list.push(wait);
      }
    }
  }

  return {
    assistantWaits: sorted(assistantWaits),
    peopleWaits: sorted(peopleWaits),
    outsideHours,
    byOperator: new Map(
      [...operators].map(([id, one]) => [id, { ...one, waits: sorted(one.waits) }]),
    ),
  };
}
