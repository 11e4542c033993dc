// What each device is owed. A row is written in the same commit as its cause.
import { sql } from 'kysely';
import type { PushKind } from '../../contract/push';
import type { Subscriber, Tx } from '../shop/events';
import type { ChatRow, Db } from '../shop/schema/tables';
import { listDevices, type Device } from './devices';

export interface Owed {
  id: number;
  kind: PushKind;
  subject_id: string;
  first_tried_at: number | null;
}

/** An owner with more overdue waits than this hears of the rest in her next push. */
const MAX_OVERDUE = 500;

export const wants = ({ preferences, role }: Device, kind: PushKind): boolean =>
  kind === 'overdue' ? role === 'owner' && preferences.overdueMinutes !== null : preferences[kind];

async function enqueue(db: Db, device: Device, kind: PushKind, ids: string[]): Promise<void> {
  const rows = ids.map((subject_id) => ({ device_id: device.id, kind, subject_id }));
  // The row that replaces another has a new id, so a push that is on its way does not clear it.
  await db.replaceInto('push_queue').values(rows).execute();
}

async function dequeue(db: Db, device: Device, kind: PushKind, id: string): Promise<void> {
  const row = { device_id: device.id, kind, subject_id: id };
  await db
    .deleteFrom('push_queue')
    .where((eb) => eb.and(row))
    .execute();
}

/** Oldest first. */
export const listOwed = (db: Db, device: Device): Promise<Owed[]> =>
  db
    .selectFrom('push_queue')
    .select(['id', 'kind', 'subject_id', 'first_tried_at'])
    .where('device_id', '=', device.id)
    .orderBy('id')
    .execute();

/** One parameter however many values, for the right side of `in`. */
export const among = <Value>(values: Value[]) =>
  sql<Value>`(SELECT value FROM json_each(${JSON.stringify(values)}))`;

const idsOf = (owed: Owed[]) => among(owed.map(({ id }) => id));

export async function clearOwed({ db }: Tx, owed: Owed[]): Promise<void> {
  await db.deleteFrom('push_queue').where('id', 'in', idsOf(owed)).execute();
}

export async function markTried({ db, now }: Tx, owed: Owed[]): Promise<void> {
  await db
    .updateTable('push_queue')
    .set({ first_tried_at: now })
    .where('id', 'in', idsOf(owed))
    .where('first_tried_at', 'is', null)
    .execute();
}

export async function restDevice({ db, now }: Tx, device: Device, ms: number): Promise<void> {
  await db
    .updateTable('push_devices')
    .set({ rests_until: now + ms })
    .where('id', '=', device.id)
    .execute();
}

/** The waits that are too long for this device's owner, and that she has not been told of. */
export function listOverdue(
  db: Db,
  { operatorId, preferences }: Device,
  now: number,
): Promise<{ id: string; waiting_since: number }[]> {
  const told = db
    .selectFrom('reported_waits')
    .select('chat_id')
    .where('operator_id', '=', operatorId)
    // A wait's start can move back, to the start of its burst. Only a later start is a new wait.
    .where(
      sql<boolean>`chat_id = chats.id AND reported_waits.waiting_since >= chats.waiting_since`,
    );
  return db
    .selectFrom('chats')
    .select(['id', 'waiting_since'])
    .where('waiting_since', '<=', now - (preferences.overdueMinutes ?? 0) * 60_000)
    .where('sample', 'is', null)
    .where((eb) => eb.not(eb.exists(told)))
    .orderBy('waiting_since')
    .limit(MAX_OVERDUE)
    .$narrowType<{ waiting_since: number }>()
    .execute();
}

/** Queues them on all her devices, in the write that notes that she has been told. */
export async function reportOverdue({ db, now }: Tx, owner: Device): Promise<void> {
  const { operatorId: operator_id } = owner;
  const chats = await listOverdue(db, owner, now);
  if (chats.length === 0) return;
  await db
    .replaceInto('reported_waits')
    .values(chats.map(({ id, waiting_since }) => ({ chat_id: id, operator_id, waiting_since })))
    .execute();
  const ids = chats.map(({ id }) => id);
  for (const device of await listDevices(db, now)) {
    if (device.operatorId === operator_id) await enqueue(db, device, 'overdue', ids);
  }
}

type Audience = (willing: Device[]) => Device[];

/** A chat's news goes to its assignee alone, unless she would not hear it now. */
const assigneeOrAll =
  ({ assignee_id }: ChatRow): Audience =>
  (willing) => {
    const hers = willing.filter(
      ({ operatorId, isQuiet }) => operatorId === assignee_id && !isQuiet,
    );
    return hers.length > 0 ? hers : willing;
  };

/** Decides who is to hear of each event. `onQueued` is called after the commit. */
export function pushSubscriber(onQueued: () => void): Subscriber {
  async function tell(tx: Tx, kind: PushKind, id: string, audience: Audience): Promise<void> {
    const willing = (await listDevices(tx.db, tx.now)).filter((device) => wants(device, kind));
    for (const device of audience(willing)) {
      // A wait that comes back with its snoozed chat is the same news.
      if (kind === 'snooze') await dequeue(tx.db, device, 'wait', id);
      await enqueue(tx.db, device, kind, [id]);
    }
    if (willing.length > 0) tx.afterCommit(onQueued);
  }

  return {
    'chat.beganWaiting': (tx, { chat }) => tell(tx, 'wait', chat.id, assigneeOrAll(chat)),
    'chat.snoozeEnded': (tx, { chat }) => tell(tx, 'snooze', chat.id, assigneeOrAll(chat)),
    'chat.assigned': (tx, { chat, by }) =>
      tell(tx, 'handover', chat.id, (willing) =>
        willing.filter(
          ({ operatorId }) => operatorId === chat.assignee_id && operatorId !== by?.id,
        ),
      ),
    'order.created': (tx, { order }) =>
      tell(tx, 'order', String(order.id), (willing) =>
        willing.filter(({ operatorId }) => operatorId !== order.creator_id),
      ),
  };
}
