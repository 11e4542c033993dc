import { groupByDay } from '../../../../../src/client/features/inbox/conversation/rows';
import type { Message } from '../../../../../src/client/model/message';
import { aMessage } from '../../../../support/client/builders';

const rowsOf = (...oldestFirst: Partial<Message>[]) =>
  groupByDay(
    oldestFirst.map((fields, id) => aMessage({ id: `${id}`, ...fields })).toReversed(),
    [],
  );

it("lays an album's messages in one row, with all their captions", () => {
  const rows = rowsOf(
    { album: 'a', content: 'Эти' },
    { album: 'a', content: '' },
    { album: 'a', content: 'и эта' },
    { album: 'b' },
  );

  expect(rows).toMatchObject([
    { message: { content: 'Эти\nи эта' }, parts: { length: 3 } },
    { parts: [{ id: '3' }] },
  ]);
});

it.each([
  { isDeleted: true },
  { reactions: ['👍'] },
  { forwarded: {} },
  { quote: { content: 'Розы' } },
])('keeps a photo with %j apart from its album', (mark) => {
  expect(rowsOf({ album: 'a' }, { album: 'a', ...mark })).toMatchObject([{}, { message: mark }]);
});

it("does not offer a forward as an example's question", () => {
  const rows = rowsOf(
    { author: 'customer', content: 'Садовая, 5', forwarded: {} },
    { author: 'customer', content: 'Сюда возите?' },
    { author: 'operator', content: 'Да' },
  );

  expect(rows.at(-1)).toMatchObject({ question: 'Сюда возите?' });
});
