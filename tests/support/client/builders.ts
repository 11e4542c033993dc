import type { Chat } from '../../../src/client/model/chat';
import { RequestError } from '../../../src/client/model/failure';
import type { Message, UnsentMessage } from '../../../src/client/model/message';
import type { Page } from '../../../src/client/model/paged-list';
import type { Preview } from '../../../src/client/model/ports/guide';
import type { WholeShop } from '../../../src/client/model/ports/settings';
import type { Shop } from '../../../src/client/model/shop';

/** Where every fake clock starts: noon on 7 March 2026, in the time zone the tests run in. */
export const NOW = new Date(2026, 2, 7, 12).getTime();

/** As a Basic server describes it. Add `position` and `version` for one of ours. */
export const aChat = (fields: Partial<Chat> = {}): Chat => ({
  id: 'a',
  position: null,
  version: 0,
  name: 'Анна',
  phone: null,
  contactName: null,
  aiEnabled: true,
  lastMessage: { content: 'Здравствуйте!', timestamp: NOW },
  unreadCount: 0,
  waitingSince: null,
  assistant: null,
  channel: null,
  tags: null,
  origin: 'real',
  ...fields,
});

/** A customer's, unless `author` says otherwise. */
export const aMessage = (fields: Partial<Message> = {}): Message => ({
  id: 'm1',
  position: null,
  version: 0,
  content: 'Здравствуйте!',
  role: fields.author === undefined || fields.author === 'customer' ? 'USER' : 'BOT',
  timestamp: NOW,
  author: 'customer',
  status: null,
  sources: [],
  clientId: null,
  ...fields,
});

export const anUnsent = (fields: Partial<UnsentMessage> = {}): UnsentMessage => ({
  clientId: 'unsent-1',
  chatId: 'a',
  content: 'Букет готов',
  aiEnabled: true,
  createdAt: NOW,
  status: 'failed',
  ...fields,
});

/** Items go latest first. */
export const aPage = <Item>(items: Item[] = [], next: string | null = null): Page<Item> => ({
  items,
  next,
});

/** The request left, and no reply came. */
export const noReply = () => new RequestError({ kind: 'network', wasOffline: false });

/** The request never left. */
export const offline = () => new RequestError({ kind: 'network', wasOffline: true });

/** With a `code` it is our own server's refusal, and `body` is its sentence. */
export const httpError = (status = 500, body = 'Сбой', code: string | null = null) =>
  new RequestError({ kind: 'http', status, statusText: 'Error', body, code });

export const aShop = (fields: Partial<Shop> = {}): Shop => ({
  hasSamples: false,
  assistantEnabled: true,
  channels: [],
  ...fields,
});

export const aWholeShop = (fields: Partial<WholeShop> = {}) =>
  ({
    ...aShop(),
    ...{ name: '', timezone: 'Europe/Moscow', hours: null, specialDays: [], delivery: null },
    ...{
      takesOrders: true,
      phrases: {},
      synonyms: [],
      isChecklistHidden: false,
      locked: [],
      version: 0,
    },
    ...fields,
  }) as WholeShop;

export const aPreview = (fields: Partial<Preview> = {}): Preview => ({
  decision: fields.reason ? 'handoff' : 'answer',
  ...{ text: 'Ответ', explanation: '', engine: 'builtin', reason: null, asks: null },
  ...{ sources: [], candidates: [], products: [], choices: [], tookOrder: false },
  ...fields,
});
