import fc from 'fast-check';
import {
  awaitingPage,
  emptyList,
  withChanges,
  withFirstPage,
  withGap,
  withOlderPage,
  type Listed,
  type ListChange,
  type Page,
} from '../../../src/client/model/paged-list';
import { aPage } from '../../support/client/builders';

const item = (id: string, position: number | null, version = position ?? 0): Listed => ({
  id,
  position,
  version,
});
const listOf = (items: Listed[], next: string | null = null) =>
  withFirstPage(emptyList<Listed>(), aPage(items, next));
const ids = ({ items }: Page<Listed>) => items.map(({ id }) => id).join('');

it("keeps a server's bare order, and one of each repeated id", () => {
  expect(ids(listOf([item('b', null), item('a', null), item('b', null)]))).toBe('ba');
});

it('moves a changed item to its place, and ignores an older copy', () => {
  const list = listOf([item('b', 2), item('a', 1)]);
  expect(ids(withChanges(list, [{ put: item('a', 3) }, { put: item('a', 1) }]))).toBe('ab');
});

it('leaves an item below the loaded ones to its page', () => {
  expect(ids(withChanges(listOf([item('b', 5)], 'more'), [{ put: item('a', 1) }]))).toBe('b');
});

it('replays the changes that overtook a reply', () => {
  const list = withChanges(listOf([item('a', 1)]), [{ remove: 'a' }, { put: item('b', 2) }]);
  expect(ids(withFirstPage(list, aPage([item('a', 1)])))).toBe('b');
});

it('drops the older pages rather than leave a hole above them', () => {
  const list = withFirstPage(listOf([item('a', 1)]), aPage([item('z', 9)], 'below z'));
  expect([ids(list), list.next]).toEqual(['z', 'below z']);
});

describe('under any mix of changes, late replies and gaps', () => {
  const PAGE_SIZE = 3;
  const step = fc.record({
    kind: fc.constantFrom(
      'bump',
      'bump',
      'edit',
      'remove',
      'refresh',
      'more',
      'reply',
      'reply',
      'miss',
    ),
    id: fc.constantFrom(...'abcdefghij'),
  });

  it('ends as the server has it, and is never out of order', () => {
    fc.assert(
      fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
        let server = [...'abcdefgh'].map((id, index) => item(id, 8 - index));
        let seq = 8;
        let list = emptyList<Listed>();
        let reply: (() => void) | null = null;

        function request(merge: typeof withFirstPage<Listed>, below: string | null) {
          const rest = server.filter(({ position }) => position! < Number(below ?? Infinity));
          const items = rest.slice(0, PAGE_SIZE);
          const next = rest.length > PAGE_SIZE ? String(items.at(-1)!.position) : null;
          list = awaitingPage(list);
          reply = () => {
            list = merge(list, { items, next });
            reply = null;
          };
        }
        const answer = () => reply?.();
        function change(id: string, put: Listed | null): ListChange<Listed> {
          server = [...server.filter((one) => one.id !== id), ...(put ? [put] : [])].sort(
            (one, other) => other.position! - one.position!,
          );
          return put ? { put } : { remove: id };
        }
        const push = (id: string, put: Listed | null) =>
          (list = withChanges(list, [change(id, put)]));

        request(withFirstPage, null);
        for (const { kind, id } of steps) {
          const stored = server.find((one) => one.id === id);
          if (kind === 'bump') push(id, item(id, ++seq));
          if (kind === 'edit' && stored) push(id, { ...stored, version: ++seq });
          if (kind === 'remove') push(id, null);
          if (kind === 'refresh') request(withFirstPage, null);
          if (kind === 'more' && !reply && list.next !== null) request(withOlderPage, list.next);
          if (kind === 'reply') answer();
          if (kind === 'miss') {
            change(id, stored ? null : item(id, ++seq));
            list = withGap(list);
            request(withFirstPage, null);
          }
          const positions = list.items.map(({ position }) => position!);
          expect(positions).toEqual([...new Set(positions)].sort((one, other) => other - one));
        }

        answer();
        while (list.next !== null) {
          request(withOlderPage, list.next);
          answer();
        }
        expect(list.items).toEqual(server);
      }),
      { seed: 308, numRuns: 500 },
    );
  });
});
