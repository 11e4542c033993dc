import type { WireAttachment } from '../../contract/attachment';
import type { WireMessage } from '../../contract/message';
import type { Operator } from '../platform/http/guard';
import type { Handlers, Journal, Write } from '../platform/journal';
import type { Storage } from '../platform/storage';
import type { OrderRow } from './schema/order-tables';
import type { ChatRow, Tables } from './schema/tables';

/** What a channel judges a file by: a document's name, or a photo's sides. */
export type FileFacts = Pick<WireAttachment, 'kind' | 'detail'> & {
  image?: { width: number; height: number };
};

/** What a write tells the layers above, from inside its transaction. `app.ts` subscribes them. */
export type ShopEvent =
  | { type: 'message.stored' | 'message.edited'; chat: ChatRow; message: WireMessage }
  | { type: 'chat.created' | 'chat.cardEdited'; chat: ChatRow }
  /** Also when a chat that was waiting comes back from a snooze or from spam. */
  | { type: 'chat.beganWaiting'; chat: ChatRow }
  /** Taken or handed over on purpose, and not by a first reply. `chat` has its new assignee. */
  | { type: 'chat.assigned'; chat: ChatRow; by: Operator | undefined }
  /** A snooze has ended only if its time came, and not if a message or an operator cut it short. */
  | { type: 'chat.snoozed' | 'chat.snoozeEnded'; chat: ChatRow }
  /** Marked as spam, or no longer: `chat.status` says which. */
  | { type: 'chat.spamChanged'; chat: ChatRow }
  /** The chat's last message is the first reply to what its customer asked at that time. */
  | { type: 'chat.answered'; chat: ChatRow; askedAt: number }
  /** The rows are still there, and go next: those of its messages up to this id and time, or all. */
  | { type: 'messages.erased'; chat: ChatRow; upTo: number; until: number }
  | { type: 'chat.erased'; chat: ChatRow }
  /** `other` is the same customer's. Its rows are still there, and move to `chat` next. */
  | { type: 'chat.joined'; chat: ChatRow; other: ChatRow }
  /** An operator is uploading it for a reply. A handler refuses it by throwing. */
  | { type: 'file.offered'; chat: ChatRow; file: FileFacts }
  /** Samples raise neither. */
  | { type: 'order.created'; order: OrderRow }
  | { type: 'order.changed'; order: OrderRow; before: OrderRow }
  /** Somebody's access may have ended or shrunk. */
  | { type: 'account.changed' }
  | { type: 'assistant.stopped' };

export type Tx = Write<Tables, ShopEvent>;
export type Subscriber = Handlers<Tables, ShopEvent>;
export type ShopJournal = Journal<Tables, ShopEvent>;
export type ShopStorage = Storage<Tables>;
