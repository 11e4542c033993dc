import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { Gap } from '../../../contract/shop';
import type { ShopSettings, WireWholeShop } from '../../../contract/shop-settings';
import { compiled } from '../../platform/database/compiled';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import type { Db, Tables } from '../schema/tables';
import { readFirstSteps } from './first-steps';

export const DEFAULTS: ShopSettings = {
  name: '',
  timezone: 'Europe/Moscow',
  hours: null,
  specialDays: [],
  delivery: null,
  takesOrders: true,
  phrases: {},
  synonyms: [],
  widget: { color: '#0265dc', greeting: '', privacyUrl: '', asksConsent: false, sites: [] },
  isChecklistHidden: false,
};

type Some = Partial<ShopSettings>;

function withMoney({ delivery, ...rest }: Some, convert: (sum: number) => number): Some {
  if (!delivery) return { ...rest, ...(delivery === null && { delivery }) };
  const { price, freeFrom } = delivery;
  return { ...rest, delivery: { price: convert(price), freeFrom: freeFrom && convert(freeFrom) } };
}

/** Money is stored as whole kopecks. */
const toStored = (some: Some): string =>
  JSON.stringify(withMoney(some, (sum) => Math.round(sum * 100)));
const fromStored = (json: string): Some => withMoney(JSON.parse(json) as Some, (sum) => sum / 100);

async function readStored(db: Db): Promise<{ own: Some; locked: Some; version: number }> {
  const row = await db.selectFrom('shop').selectAll().executeTakeFirst();
  // A folder that only a command has used has no shop yet.
  const { settings = '{}', locked_settings = '{}', version = 0 } = row ?? {};
  return { own: fromStored(settings), locked: fromStored(locked_settings), version };
}

/** As they apply now: the environment outranks the page. */
export async function readShopSettings(db: Db): Promise<ShopSettings> {
  const { own, locked } = await readStored(db);
  return { ...DEFAULTS, ...own, ...locked };
}

/** The day on the shop's calendar at that moment, as `YYYY-MM-DD`. */
export const shopDay = ({ timezone }: ShopSettings, time: number): string =>
  DateTime.fromMillis(time, { zone: timezone }).toFormat('yyyy-MM-dd');

/** Call at each start, with what the environment gives. It writes only if that has changed. */
export async function lockSettings(tx: Tx, given: Some): Promise<void> {
  const locked_settings = toStored(given);
  if (locked_settings === toStored((await readStored(tx.db)).locked)) return;
  await tx.db.updateTable('shop').set({ locked_settings, version: tx.seq }).execute();
  await announceShop(tx);
}

export async function changeSettings(tx: Tx, changes: Some, editedVersion?: number): Promise<void> {
  const { own, locked, version } = await readStored(tx.db);
  if ((editedVersion ?? version) !== version) throw new Failure('stale_version');
  const free = { ...changes };
  for (const name of Object.keys(locked) as (keyof ShopSettings)[]) {
    if ((free[name] ?? locked[name]) !== locked[name]) throw new Failure('setting_locked');
    delete free[name];
  }
  const settings = toStored({ ...own, ...free });
  await tx.db.updateTable('shop').set({ settings, version: tx.seq }).execute();
  await announceShop(tx);
}

const selectSwitch = compiled((db: Db) => db.selectFrom('shop').select('assistant_enabled'));

export async function isAssistantEnabled(db: Db): Promise<boolean> {
  return (await selectSwitch(db))[0]?.assistant_enabled === 1;
}

const toWireGap = ({ channel, cause, noticed_at }: Tables['messenger_gaps']): Gap => ({
  channel,
  cause,
  noticedAt: new Date(noticed_at).toISOString(),
});

export async function readShop(db: Db): Promise<WireWholeShop> {
  const sample = await db
    .selectFrom('chats')
    .select('id')
    .where('sample', '=', 'untouched')
    .unionAll(db.selectFrom('guide_entries').select('id').where('sample', '=', 'untouched'))
    .unionAll(
      db
        .selectFrom('products')
        .select('name as id')
        .where(sql<boolean>`is_sample = 1`),
    )
    .unionAll(
      db
        .selectFrom('orders')
        .select('status as id')
        .where(sql<boolean>`is_sample = 1`),
    )
    .limit(1)
    .executeTakeFirst();
  const channels = await db.selectFrom('messenger_health').selectAll().orderBy('name').execute();
  const gaps = await db.selectFrom('messenger_gaps').selectAll().orderBy('noticed_at').execute();
  const paused = await db
    .selectFrom('connections')
    .select('name')
    .where((eb) => eb.and({ is_paused: 1, is_outranked: 0 }))
    .execute();
  const { own, locked, version } = await readStored(db);
  const settings = { ...DEFAULTS, ...own, ...locked };
  return {
    ...settings,
    firstSteps: await readFirstSteps(db, settings),
    locked: Object.keys(locked),
    version,
    hasSamples: sample !== undefined,
    assistantEnabled: await isAssistantEnabled(db),
    channels: channels.map(({ name, trouble, can_send }) => ({
      name,
      trouble,
      canSend: trouble !== null && can_send === 1 ? true : undefined,
    })),
    gaps: gaps.length > 0 ? gaps.map(toWireGap) : undefined,
    pausedConnections: paused.length > 0 ? paused.map(({ name }) => name) : undefined,
  };
}

export async function announceShop(tx: Tx): Promise<WireWholeShop> {
  const shop = await readShop(tx.db);
  tx.announce('', { kind: 'shop', shop });
  return shop;
}

export async function setAssistantEnabled(tx: Tx, isEnabled: boolean): Promise<WireWholeShop> {
  await tx.db
    .updateTable('shop')
    .set({ assistant_enabled: isEnabled ? 1 : 0 })
    .execute();
  if (!isEnabled) await tx.raise({ type: 'assistant.stopped' });
  return announceShop(tx);
}
