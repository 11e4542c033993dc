import { openDatabase } from '../../src/server/db/open';
import { Journal, type Tx } from '../../src/server/live/journal';
import { afterTest, aTempFolder } from '../support/server/cleanup';

function aJournal() {
  const db = openDatabase(aTempFolder());
  afterTest(() => db.destroy());
  const names = async () =>
    (await db.selectFrom('site_visitors').select('name').execute()).map(({ name }) => name);
  return { db, journal: new Journal(db, () => 0), names };
}

async function add(tx: Tx, name: string) {
  await tx.db
    .insertInto('site_visitors')
    .values({ token_hash: name, name, created_at: 0 })
    .execute();
  tx.announce({ kind: 'chat.deleted', id: name });
  return tx.seq;
}

test('writes that come together share one commit, and are numbered and told in order', async () => {
  const { db, journal } = aJournal();
  const heard: unknown[] = [];
  await journal.follow(
    0,
    (frame) => heard.push('seq' in frame && frame.seq),
    new AbortController().signal,
  );
  const transactions = jest.spyOn(db, 'transaction');

  const numbers = await Promise.all(
    ['a', 'b', 'c'].map((name) => journal.write((tx) => add(tx, name))),
  );
  expect([numbers, heard, transactions.mock.calls.length]).toEqual([[1, 2, 3], [0, 1, 2, 3], 1]);
});

test('a write that fails leaves no trace, and takes no other with it', async () => {
  const { journal, names } = aJournal();
  const effect = jest.fn();
  const outcomes = await Promise.allSettled([
    journal.write((tx) => add(tx, 'a')),
    journal.write(async (tx) => {
      await add(tx, 'b');
      tx.afterCommit(effect);
      throw new Error('refused');
    }),
    journal.write((tx) => add(tx, 'c')),
  ]);

  expect(outcomes).toMatchObject([{ value: 1 }, { status: 'rejected' }, { value: 2 }]);
  expect(await names()).toEqual(['a', 'c']);
  expect(effect).not.toHaveBeenCalled();
});
