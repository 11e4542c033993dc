import type { WireMessage } from '../../contract/message';
import type { Handlers, Journal, Write } from '../platform/journal';
import type { ChatRow, Tables } from './schema/tables';

/** What a write tells the layers above, from inside its transaction. `app.ts` subscribes them. */
export type ShopEvent =
  | { type: 'message.stored' | 'message.edited'; chat: ChatRow; message: WireMessage }
  | { type: 'chat.created' | 'chat.cardEdited'; chat: ChatRow }
  /** The chat's last message is the first reply to what its customer asked at that time. */
  | { type: 'chat.answered'; chat: ChatRow; askedAt: number }
  /** Its rows are still there, and go next. */
  | { type: 'chat.erased'; chat: ChatRow }
  | { type: 'assistant.stopped' };

export type Tx = Write<Tables, ShopEvent>;
export type Subscriber = Handlers<Tables, ShopEvent>;
export type ShopJournal = Journal<Tables, ShopEvent>;
