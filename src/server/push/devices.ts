// Who can be reached, and what each of them wants to hear.
import { DateTime } from 'luxon';
import { OVERDUE_MINUTES, type PushPreferences } from '../../contract/push';
import type { PushSubscriptionBody } from '../../contract/push-requests';
import type { Role } from '../../contract/session';
import type { Session } from '../platform/http/guard';
import { hashToken } from '../platform/http/token';
import type { Tx } from '../shop/events';
import type { Db } from '../shop/schema/tables';
import { readShopSettings } from '../shop/settings/store';

const DEFAULTS: PushPreferences = {
  wait: true,
  order: true,
  handover: true,
  snooze: true,
  overdueMinutes: OVERDUE_MINUTES.usual,
  quietHours: null,
};

export interface Device extends PushSubscriptionBody {
  id: number;
  tokenHash: string;
  contact: string;
  restsUntil: number;
  operatorId: number;
  role: Role;
  preferences: PushPreferences;
  /** Whether her quiet hours are on. */
  isQuiet: boolean;
}

const preferencesOf = (stored?: string | null): PushPreferences => ({
  ...DEFAULTS,
  ...(JSON.parse(stored ?? '{}') as Partial<PushPreferences>),
});

export async function readPreferences(db: Db, operatorId: number): Promise<PushPreferences> {
  const row = await db
    .selectFrom('push_preferences')
    .select('preferences')
    .where('operator_id', '=', operatorId)
    .executeTakeFirst();
  return preferencesOf(row?.preferences);
}

export async function changePreferences(
  { db }: Tx,
  operatorId: number,
  changes: Partial<PushPreferences>,
): Promise<void> {
  const preferences = JSON.stringify({ ...(await readPreferences(db, operatorId)), ...changes });
  await db
    .replaceInto('push_preferences')
    .values({ operator_id: operatorId, preferences })
    .execute();
}

function isQuietAt(time: string, { quietHours }: PushPreferences): boolean {
  if (!quietHours) return false;
  const { from, to } = quietHours;
  return from < to ? from <= time && time < to : from <= time || time < to;
}

/** Those whose session is still good. */
export async function listDevices(db: Db, now: number): Promise<Device[]> {
  const rows = await db
    .selectFrom('push_devices')
    .innerJoin('sessions', 'sessions.token_hash', 'push_devices.token_hash')
    .innerJoin('operators', 'operators.id', 'sessions.operator_id')
    .leftJoin('push_preferences', 'push_preferences.operator_id', 'operators.id')
    .selectAll('push_devices')
    .select(['sessions.operator_id', 'role', 'preferences'])
    .where('expires_at', '>', now)
    .execute();
  if (rows.length === 0) return [];

  const { timezone } = await readShopSettings(db);
  const time = DateTime.fromMillis(now, { zone: timezone }).toFormat('HH:mm');
  return rows.map((row) => {
    const preferences = preferencesOf(row.preferences);
    return {
      id: row.id,
      tokenHash: row.token_hash,
      endpoint: row.endpoint,
      keys: { p256dh: row.p256dh, auth: row.auth },
      contact: row.contact,
      restsUntil: row.rests_until,
      operatorId: row.operator_id,
      role: row.role,
      preferences,
      isQuiet: isQuietAt(time, preferences),
    };
  });
}

export const findDevice = async (
  db: Db,
  { token }: Session,
  now: number,
): Promise<Device | undefined> =>
  (await listDevices(db, now)).find(({ tokenHash }) => tokenHash === hashToken(token));

/** Takes the place of the session's earlier subscription, and of this browser's under another session. */
export async function addDevice(
  { db }: Tx,
  { token }: Session,
  { endpoint, keys }: PushSubscriptionBody,
  contact: string,
): Promise<void> {
  await db
    .replaceInto('push_devices')
    .values({ token_hash: hashToken(token), endpoint, ...keys, contact })
    .execute();
}

export async function removeDevice({ db }: Tx, id: number): Promise<void> {
  await db.deleteFrom('push_devices').where('id', '=', id).execute();
}
