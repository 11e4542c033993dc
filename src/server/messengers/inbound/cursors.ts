import type { Db } from '../../db/tables';
import type { Journal } from '../../live/journal';

export interface Cursors {
  read(account: string): Promise<string | null>;
  write(account: string, cursor: string | null): Promise<void>;
}

export const cursorsOf = (db: Db, journal: Journal, channel: string): Cursors => ({
  async read(account) {
    const row = await db
      .selectFrom('messenger_cursors')
      .select('cursor')
      .where('channel', '=', channel)
      .where('account', '=', account)
      .executeTakeFirst();
    return row?.cursor ?? null;
  },

  write: (account, cursor) =>
    journal.write(async (tx) => {
      await tx.db.replaceInto('messenger_cursors').values({ channel, account, cursor }).execute();
    }),
});
