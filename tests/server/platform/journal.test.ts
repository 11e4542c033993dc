import { Journal } from '../../../src/server/platform/journal';
import { openDatabase } from '../../../src/server/shop/database';
import type { Tx } from '../../../src/server/shop/events';
import { afterTest, aTempFolder } from '../../support/server/cleanup';

function aJournal() {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  afterTest(() => clock.mockRestore());
  const db = openDatabase(aTempFolder());
  afterTest(() => db.destroy());
  const names = async () =>
    (await db.selectFrom('site_visitors').select('name').execute()).map(({ name }) => name);
  return { db, clock, journal: new Journal(db, () => 0), names };
}

async function add(tx: Tx, name: string) {
  await tx.db
    .insertInto('site_visitors')
    .values({ token_hash: name, name, created_at: 0 })
    .execute();
  tx.announce(name, { kind: 'chat.deleted', id: name });
  return tx.seq;
}

test('writes that come together share one commit, and are numbered and told in order', async () => {
  const { db, journal } = aJournal();
  const heard: unknown[] = [];
  await journal.follow((seq) => heard.push(seq), new AbortController().signal);
  const transactions = jest.spyOn(db, 'transaction');

  const numbers = await Promise.all(
    ['a', 'b', 'c'].map((name) => journal.write((tx) => add(tx, name))),
  );
  expect([numbers, heard, transactions.mock.calls.length]).toEqual([[1, 2, 3], [1, 2, 3], 1]);
});

test('slow writes that come together keep their order, and let a reader in between', async () => {
  const { clock, journal, names } = aJournal();
  let between: Promise<unknown> | undefined;
  const numbers = await Promise.all(
    ['a', 'b', 'c'].map((name) =>
      journal.write((tx) => {
        clock.mockReturnValue(performance.now() + 100);
        between ??= new Promise((resolve) => setImmediate(resolve)).then(names);
        return add(tx, name);
      }),
    ),
  );
  expect([numbers, await between]).toEqual([[1, 2, 3], ['a']]);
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

test('a subscriber writes in the same commit, and its failure undoes the write', async () => {
  const { journal, names } = aJournal();
  journal.subscribe({
    'visitor.added': (tx, { name }) =>
      name === 'b' ? Promise.reject(new Error('refused')) : add(tx, `${name}!`),
  });
  const outcomes = await Promise.allSettled(
    ['a', 'b'].map((name) =>
      journal.write(async (tx) => {
        await add(tx, name);
        await tx.raise({ type: 'visitor.added', name });
      }),
    ),
  );

  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(await names()).toEqual(['a', 'a!']);
});

test('a last step runs once for its commit, and none is answered if it fails', async () => {
  const { journal, names } = aJournal();
  const together = (step: () => Promise<unknown>, added: string[]) =>
    Promise.allSettled(
      added.map((name) => journal.write((tx) => (tx.beforeCommit(step), add(tx, name)))),
    );
  const step = jest.fn(async () => undefined);

  await together(step, ['a', 'b']);
  const failed = await together(() => Promise.reject(new Error('refused')), ['c', 'd']);

  expect(step).toHaveBeenCalledTimes(1);
  expect(failed).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  expect(await names()).toEqual(['a', 'b']);
});
