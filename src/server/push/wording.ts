// A push is worded from things as they are when it is sent. What has been dealt with, erased or
// marked as spam since it was queued is left out, and a push with nothing left is not sent.
import { DateTime } from 'luxon';
import { toRoubles } from '../../contract/product';
import type { PushKind } from '../../contract/push';
import type { Db } from '../shop/schema/tables';
import { pushText as text, TITLES } from './push.text';
import { among } from './queue';
import type { Push } from './service';

// In characters of up to six bytes of JSON. A push service takes about 4,000 bytes.
const MAX_TITLE = 100;
const MAX_LINE = 200;

const NEW_ORDERS = '/orders?view=new';

export const TEST_PUSH: Push = {
  topic: 'test',
  message: { title: text.testTitle, body: text.testBody, path: '/', tag: 'test' },
};

interface News {
  kind: PushKind;
  ids: string[];
  /** Whose device it is for. */
  operatorId: number;
  now: number;
}

/** One chat or order. */
interface Item {
  id: string | number;
  name: string;
  detail: string;
  path: string;
  alertKey?: string;
}

interface Found {
  items: Item[];
  /** The page that lists them. */
  listPath: string;
  /** A line about those that earlier pushes told of, if some of them still need a person. */
  total?: string;
}

function cut(line: string, length: number): string {
  const characters = [...line.slice(0, 2 * length + 1)];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : line;
}

const joined = (parts: (string | null | undefined | false)[], separator: string): string =>
  parts.filter(Boolean).join(separator);

async function findChats(db: Db, { kind, ids, operatorId, now }: News): Promise<Found> {
  const isWait = kind === 'wait' || kind === 'overdue';
  const real = db.selectFrom('chats').where('sample', 'is', null);
  const waiting = real.where('waiting_since', 'is not', null);
  const chats = await (isWait ? waiting : real)
    .select(['id', 'name', 'waiting_since', 'last_inbound', 'last_message'])
    .where('id', 'in', among(ids))
    .where('status', 'in', kind === 'handover' ? ['open', 'snoozed'] : ['open'])
    .$if(kind === 'handover', (query) => query.where('assignee_id', '=', operatorId))
    .orderBy('last_message_id')
    .execute();

  const items = chats.map(({ id, name, waiting_since: since, last_inbound, last_message }) => {
    const waited = kind === 'overdue' && text.waited(Math.floor((now - since!) / 60_000));
    return {
      id,
      name,
      detail: joined([waited, isWait ? last_inbound : last_message], ' '),
      path: `/?chat=${encodeURIComponent(id)}`,
      alertKey: kind === 'wait' ? `${id}.${since}` : undefined,
    };
  });
  if (!isWait || items.length === 0) return { items, listPath: '/' };
  const { count } = await waiting
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  return { items, listPath: '/', total: count > items.length ? text.allWaiting(count) : undefined };
}

async function findOrders(db: Db, { ids }: News): Promise<Found> {
  const fresh = db
    .selectFrom('orders')
    .where('orders.status', '=', 'new')
    .where('is_sample', '=', 0);
  const orders = await fresh
    .leftJoin('chats', 'chats.id', 'orders.chat_id')
    .select(['orders.id', 'orders.name', 'total', 'day', 'time_from'])
    .where('orders.id', 'in', among(ids.map(Number)))
    .where('chats.status', 'is not', 'spam')
    .where('chats.sample', 'is', null)
    .orderBy('orders.id')
    .execute();
  const { count } = await fresh
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();

  const items = orders.map(({ id, name, total, day, time_from }) => {
    const date = day && DateTime.fromISO(day, { locale: 'ru' }).toFormat('d MMMM');
    return {
      id,
      name: text.order(id, toRoubles(total)),
      detail: joined([name, date, time_from], ', '),
      path: `/orders?number=${id}`,
    };
  });
  return {
    items,
    listPath: NEW_ORDERS,
    total: count > items.length ? text.allNew(count) : undefined,
  };
}

export async function wordPush(db: Db, news: News): Promise<Push | null> {
  const { kind } = news;
  const { items, listPath, total } = await (kind === 'order' ? findOrders : findChats)(db, news);
  const [first] = items;
  if (!first) return null;

  const isAlone = items.length === 1;
  const title = isAlone
    ? TITLES[kind].one(cut(first.name, MAX_TITLE))
    : TITLES[kind].many(items.length);
  const detail = isAlone ? first.detail : items.map(({ name }) => name).join(', ');
  const tag = isAlone ? `${kind}.${first.id}` : kind;
  // A push that gives the total can stand for all the earlier ones of its kind.
  const hasTotal = kind !== 'handover' && kind !== 'snooze';
  return {
    topic: hasTotal ? kind : tag,
    message: {
      title,
      body: joined([cut(detail, MAX_LINE), total], '\n'),
      path: isAlone ? first.path : listPath,
      tag,
      alertKey: items.at(-1)?.alertKey,
    },
  };
}
