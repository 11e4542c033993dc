import type { FirstSteps } from '../../../contract/shop';
import type { ShopSettings } from '../../../contract/shop-settings';
import type { Tx } from '../events';
import type { Db } from '../schema/tables';

/** The first-run checklist, read from what the shop has. Nothing once it is done or hidden. */
export async function readFirstSteps(
  db: Db,
  settings: ShopSettings,
): Promise<FirstSteps | undefined> {
  if (settings.isChecklistHidden) return undefined;
  const realChats = db.selectFrom('chats').select('id').where('sample', 'is', null);
  const ownProducts = db.selectFrom('products').select('id').where('is_sample', '=', 0);
  const has = await db
    .selectFrom('shop')
    .select(({ exists }) => [
      'is_assistant_tried',
      exists(db.selectFrom('messenger_health').select('name')).as('messenger'),
      exists(realChats.where('is_local', '=', 0)).as('customer'),
      exists(realChats).as('question'),
      exists(ownProducts).as('product'),
      exists(db.selectFrom('operators').select('id')).as('account'),
    ])
    .executeTakeFirstOrThrow();
  const steps = {
    shop: settings.name !== '' && settings.hours !== null,
    // A shop may do with the site chat alone.
    channel: Boolean(has.messenger || has.customer),
    prices: Boolean(has.product),
    question: Boolean(has.is_assistant_tried || has.question),
    staff: Boolean(has.account),
  };
  return Object.values(steps).every(Boolean) ? undefined : steps;
}

export async function noteTrialQuestion({ db }: Tx): Promise<void> {
  await db
    .updateTable('shop')
    .set({ is_assistant_tried: 1 })
    .where('is_assistant_tried', '=', 0)
    .execute();
}
