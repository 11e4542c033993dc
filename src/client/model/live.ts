import type { Chat } from './chat';
import type { Example, KnowledgeRecord } from './guide';
import type { Message } from './message';
import type { ListChange } from './paged-list';
import type { Product } from './ports/products';
import type { Shop } from './shop';
import type { Source } from './actors';

/** One batch of the server's changes, sorted by whom they concern. */
export interface LiveChanges {
  chats: ListChange<Chat>[];
  messages: { chatId: string; message: Message }[];
  records: ListChange<KnowledgeRecord>[];
  examples: ListChange<Example>[];
  products: ListChange<Product>[];
  /** Too many products have changed to be listed. */
  isCatalogueChanged: boolean;
  areOrdersChanged: boolean;
  shop: Shop | null;
}

export type LiveNews =
  | { type: 'live.changed'; seq: number; changes: LiveChanges }
  /** The server cannot tell what was missed: fetch anew. */
  | { type: 'live.reset'; seq: number };

/** `live.restored` says that an outage has ended. */
export type LiveEvent = LiveNews | { type: 'live.restored' };

/** The connection, as those who subscribe to it see it. */
export type Live = Source<LiveEvent>;
