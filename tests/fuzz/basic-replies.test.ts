import fc from 'fast-check';
import { DateTime, FixedOffsetZone } from 'luxon';
import {
  parseChats,
  parseDetails,
  parseMessages,
} from '../../src/client/adapters/basic/parse-replies';
import { chatPath } from '../../src/client/adapters/http/http';
import { briefTime, startOfNextDay } from '../../src/browser/dates';
import { RequestError } from '../../src/client/model/failure';
import { jsonLike, runs } from './arbitraries';

const chats = [
  { chat_id: 'a', phone_number: '+79990000000', ai_enabled: true, updated_at: '2027-03-08T09:00Z' },
  { id: 2, name: 'Вера', last_message: 'Розы есть?', unread_count: 1, updated_at: 1_772_874_000 },
];
const messages = [
  { id: 'a', content: 'Розы есть?', role: 'USER', timestamp: '2027-03-08 09:00:00' },
  { id: 2, content: 'Да', role: 'BOT', timestamp: 1_772_874_000_000, status: 'sent' },
];

/** Anything thrown but a `RequestError` fails the property. */
function fuzz<Value>(valid: unknown, parse: (text: string) => Value, check: (it: Value) => void) {
  fc.assert(
    fc.property(jsonLike(valid), (text) => {
      try {
        check(parse(text));
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
      }
    }),
    runs(3000),
  );
}

function expectShowable(time: number | null) {
  if (time !== null) expect(`${briefTime(time, 0)} ${startOfNextDay(time)}`).not.toContain('NaN');
}

const expectDistinct = (rows: { id: string }[]) =>
  expect(new Set(rows.map(({ id }) => id)).size).toBe(rows.length);

test('any list of chats gives distinct rows that can be shown and opened', () => {
  fuzz(chats, parseChats, (rows) => {
    expectDistinct(rows);
    for (const { id, name, unreadCount, lastMessage } of rows) {
      expect(new URL(chatPath(id), 'http://localhost').pathname).toMatch(/^\/chats\/[^/]+$/);
      expect(name.trim()).not.toBe('');
      expect(Number.isSafeInteger(unreadCount) && unreadCount >= 0).toBe(true);
      expectShowable(lastMessage.timestamp);
    }
  });
});

test('any details give only names and a flag', () => {
  fuzz({ ...chats[0], contactName: 'Вера' }, parseDetails, (details) => {
    const { name = '-', contactName = '-', aiEnabled = false, ...rest } = details;
    const words = expect.stringMatching(/\S/);
    expect([name, contactName, aiEnabled, rest]).toEqual([words, words, expect.any(Boolean), {}]);
  });
});

test('any history gives distinct messages that can be shown', () => {
  fuzz(messages, parseMessages, (rows) => {
    expectDistinct(rows);
    for (const { content, timestamp } of rows) {
      expect(content.trim()).not.toBe('');
      expectShowable(timestamp);
    }
  });
});

test('a time reads as Luxon reads it, in every usual form', () => {
  const forms: ((time: DateTime) => string | null)[] = [
    (time) => time.toISO(),
    (time) => time.toISO({ format: 'basic' }),
    (time) => time.toISO({ includeOffset: false }),
    (time) => time.toISODate(),
    (time) => time.toSQL(),
    (time) => time.toSQL({ includeOffset: false }),
    (time) => time.toHTTP(),
    (time) => time.toFormat("yyyy-MM-dd'T'HH:mmZZ"),
    (time) => time.toFormat("yyyy-MM-dd HH:mm:ss.SSS'456+03'"),
    (time) => time.toFormat("'2028'-MM-dd'T'HH:mm:ss'.5+03:00[Europe/Moscow]'"),
  ];
  const millis = fc.integer({ min: 0, max: 4e12 });
  const halfHours = fc.integer({ min: -24, max: 28 });

  fc.assert(
    fc.property(millis, halfHours, fc.constantFrom(...forms), (ms, offset, write) => {
      const text = write(DateTime.fromMillis(ms, { zone: FixedOffsetZone.instance(offset * 30) }))!;
      const expected = [DateTime.fromISO, DateTime.fromSQL, DateTime.fromHTTP]
        .map((parse) => parse(text, { zone: 'utc' }))
        .find(({ isValid }) => isValid);

      const [chat] = parseChats(JSON.stringify([{ id: 1, updated_at: text }]));
      expect(chat?.lastMessage.timestamp).toBe(expected!.toMillis());
    }),
    runs(500),
  );
});
