import { startOfDay } from '../../client/model/dates';
import type { Author } from '../../contract/message';

/** A message that the shop has stored. */
export interface Message {
  id: string;
  content: string;
  author: Author;
  time: number;
}

/** A visitor's message that the shop has not yet acknowledged. */
export interface Outgoing {
  clientId: string;
  content: string;
  time: number;
}

/** `first` in its own order, then whatever else `second` holds. */
export function merge(first: Message[], second: Message[]): Message[] {
  const ids = new Set(first.map(({ id }) => id));
  const rest = second.filter(({ id }) => !ids.has(id));
  return rest.length > 0 ? [...first, ...rest] : first;
}

/** Whether a day label goes above this message. */
export const opensDay = (message: Message, previous: Message | undefined): boolean =>
  !previous || startOfDay(previous.time) !== startOfDay(message.time);
