import type { ListChange, Listed, Page } from '../../../src/client/model/paged-list';
import { createPagingMachine, type ListSource } from '../../../src/client/model/paging.machine';
import { aPage, noReply } from '../../support/client/builders';
import { fakeRequests } from '../../support/client/fake-requests';
import { start } from '../../support/client/start';

const at = (position: number): Listed => ({ id: `#${position}`, position, version: 1 });

async function startPaging() {
  const pages = fakeRequests<[string | null, boolean], Page<Listed>>('load');
  let push: (changes: ListChange<Listed>[]) => void;
  const source: ListSource<Listed> = {
    load: ({ page, isSeeking, signal }) => pages.call(page, isSeeking, signal),
    watch: (listener) => void (push = listener),
  };
  const paging = start(createPagingMachine<Listed>, { source });
  await pages.resolve(aPage([at(5)], 'below 5'));
  const positions = () => paging.context().list.items.map(({ position }) => position);
  return { ...paging, pages, positions, push: push! };
}

it('pages until the sought item is loaded, and no further', async () => {
  const { actor, pages, positions } = await startPaging();
  actor.send({ type: 'list.seek', id: '#3' });
  await pages.resolve(aPage([at(4)], 'below 4'));
  await pages.resolve(aPage([at(3)], 'below 3'));
  expect(positions()).toEqual([5, 4, 3]);
  expect(pages.args()).toEqual([
    [null, false],
    ['below 5', true],
    ['below 4', true],
  ]);
});

it('pages until an item passes the test, and seeks that one', async () => {
  const { actor, pages, context } = await startPaging();
  actor.send({ type: 'list.find', isWanted: ({ position }) => position! < 5 });
  await pages.resolve(aPage([at(4), at(3)], 'below 3'));
  expect([context().sought, pages.all.length]).toEqual([{ id: '#4' }, 2]);
});

it('reports a failure, keeps its items, and asks for no more until a refresh', async () => {
  const { actor, pages, positions, reports } = await startPaging();
  actor.send({ type: 'list.more' });
  await pages.reject(noReply());
  actor.send({ type: 'list.more' });
  expect(reports.at(-1)).toMatchObject({ type: 'page.failed', failure: { kind: 'network' } });
  expect([positions(), pages.open()]).toEqual([[5], []]);
});

it('keeps changes for replay only while a reply is awaited', async () => {
  const { actor, pages, positions, push, context } = await startPaging();
  push([{ put: at(6) }]);
  expect(context().list.racing).toEqual([]);
  actor.send({ type: 'list.refresh' });
  push([{ put: at(7) }, { remove: '#5' }]);
  await pages.resolve(aPage([at(6), at(5)]));
  expect(positions()).toEqual([7, 6]);
});

it('ignores a reply that was asked for before changes were missed', async () => {
  const { actor, pages, context } = await startPaging();
  actor.send({ type: 'list.refresh' });
  actor.send({ type: 'list.distrust' });
  await pages.all[1]!.resolve(aPage([at(5)]));
  expect(context().list.hasGap).toBe(true);
});
