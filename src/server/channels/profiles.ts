// What is known of the shop's account in each messenger without asking the messenger.
import type { Tx } from '../shop/events';
import type { Db, Tables } from '../shop/schema/tables';
import type { Profile } from './messenger';

/** The running messengers in which a customer can be sent to the shop. */
export const listMessengerLinks = (db: Db): Promise<{ name: string; link: string }[]> =>
  db
    .selectFrom('messenger_profiles')
    .innerJoin('messenger_health', 'messenger_health.name', 'messenger_profiles.name')
    .select(['messenger_profiles.name', 'link'])
    .where('link', 'is not', null)
    .$narrowType<{ link: string }>()
    .orderBy('messenger_profiles.name')
    .execute();

export async function updateProfile(
  tx: Tx,
  name: string,
  changes: Profile | Pick<Tables['messenger_profiles'], 'last_message_at'>,
): Promise<void> {
  await tx.db
    .insertInto('messenger_profiles')
    .values({ name, ...changes })
    .onConflict((conflict) => conflict.column('name').doUpdateSet(changes))
    .execute();
}
