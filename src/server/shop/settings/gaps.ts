// Messages that are known to be missing, and that no chat can be named for. Operators are told
// until one of them dismisses the notice.
import type { Gap } from '../../../contract/shop';
import type { Tx } from '../events';
import { announceShop } from './store';

export async function noteGap(tx: Tx, channel: string, cause: Gap['cause']): Promise<void> {
  await tx.db
    .replaceInto('messenger_gaps')
    .values({ channel, cause, noticed_at: tx.now })
    .execute();
  await announceShop(tx);
}

/** One that was noticed again since then stays. */
export async function dismissGap(tx: Tx, { channel, cause, noticedAt }: Gap): Promise<void> {
  await tx.db
    .deleteFrom('messenger_gaps')
    .where((eb) => eb.and({ channel, cause }))
    .where('noticed_at', '<=', Date.parse(noticedAt))
    .execute();
}
