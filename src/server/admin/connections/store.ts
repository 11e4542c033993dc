import type { ConnectionName } from '../../../contract/connections';
import type { LlmSettings } from '../../assistant/model/settings';
import type { Profile } from '../../channels/messenger';
import { updateProfile } from '../../channels/profiles';
import type { Tx } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import { announceShop } from '../../shop/settings/store';

/** Beside the token, each messenger has only its own. */
export interface MessengerFields {
  token: string;
  proxy?: string;
  certificate?: string;
  groupId?: string;
  phoneNumberId?: string;
  wabaId?: string;
  appSecret?: string;
  /** The caller's own, which is a secret like the rest. */
  verifyToken?: string;
  /** Stands in for that, and is shown to the owner. */
  madeVerifyToken?: string;
}

export type FieldsOf<Name> = Name extends 'model' ? LlmSettings : MessengerFields;

export type Stored = { [Name in ConnectionName]?: { fields: FieldsOf<Name>; isPaused: boolean } };

/** What was connected on the page, less what the environment outranks. */
export async function readConnections(db: Db): Promise<Stored> {
  const rows = await db
    .selectFrom('connections')
    .selectAll()
    .where('is_outranked', '=', 0)
    .execute();
  return Object.fromEntries(
    rows.map(({ name, fields, is_paused }) => [
      name,
      { fields: JSON.parse(fields) as unknown, isPaused: is_paused === 1 },
    ]),
  );
}

/** Call at each start, with what the environment connects. It writes only if that has changed. */
export async function markOutranked(tx: Tx, names: string[]): Promise<void> {
  for (const { name, is_outranked } of await tx.db
    .selectFrom('connections')
    .selectAll()
    .execute()) {
    const wanted = names.includes(name) ? 1 : 0;
    if (wanted === is_outranked) continue;
    await tx.db
      .updateTable('connections')
      .set({ is_outranked: wanted })
      .where('name', '=', name)
      .execute();
    await announceShop(tx);
  }
}

/** It also ends a pause. */
export async function saveConnection(
  tx: Tx,
  name: ConnectionName,
  { fields, profile }: { fields: MessengerFields | LlmSettings; profile?: Profile },
): Promise<void> {
  await tx.db
    .replaceInto('connections')
    .values({ name, fields: JSON.stringify(fields) })
    .execute();
  if (profile) await updateProfile(tx, name, profile);
  await announceShop(tx);
}

export async function removeConnection(tx: Tx, name: ConnectionName): Promise<void> {
  await tx.db.deleteFrom('connections').where('name', '=', name).execute();
  await tx.db.deleteFrom('messenger_profiles').where('name', '=', name).execute();
  await announceShop(tx);
}
