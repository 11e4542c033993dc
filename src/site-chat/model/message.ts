import { startOfDay } from '../../browser/dates';
import type { Extras } from '../../browser/extras';
import type { WireAttachment } from '../../contract/attachment';
import type { Author, Quote } from '../../contract/message';

/** A message that the shop has stored. */
export interface Message {
  id: string;
  content: string;
  author: Author;
  attachments: WireAttachment[];
  quote?: Quote;
  choices?: string[];
  time: number;
}

/** What a visitor has composed. With files, the text may be empty. */
export interface Composed extends Extras {
  content: string;
}

/** A visitor's message that the shop has not yet acknowledged. */
export interface Outgoing extends Composed {
  clientId: string;
  time: number;
  /** No request with it can have reached the shop. Without this, it may have arrived. */
  isKnownUnsent?: boolean;
}

/** Whether the stored message says what was composed. */
export const isEchoOf = (message: Message, { content, files }: Composed): boolean =>
  message.content === content && message.attachments[0]?.id === files?.[0]?.id;

/** `first` in its own order, then whatever else `second` holds. */
export function merge(first: Message[], second: Message[]): Message[] {
  const ids = new Set(first.map(({ id }) => id));
  const rest = second.filter(({ id }) => !ids.has(id));
  return rest.length > 0 ? [...first, ...rest] : first;
}

/** The message in its place, or else at the end. */
export const withMessage = (messages: Message[], message: Message): Message[] =>
  messages.some(({ id }) => id === message.id)
    ? messages.map((known) => (known.id === message.id ? message : known))
    : [...messages, message];

/** Whether a day label goes above this message. */
export const opensDay = (message: Message, previous: Message | undefined): boolean =>
  !previous || startOfDay(previous.time) !== startOfDay(message.time);
