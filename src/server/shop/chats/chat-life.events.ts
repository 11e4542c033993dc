import type { HandoffReason } from '../../../contract/handoff';
import type { ChatLife } from '../schema/tables';

interface Arrival {
  id: number;
  at: number;
}

/** The burst that the assistant has dealt with, and what the customer has added meanwhile. */
export interface BurstEnd {
  lastId: number;
  added: Arrival[];
}

/** What the customer had done that an operator had not seen when they replied or dismissed. */
export interface Unseen {
  /** The first of `count` messages. */
  first?: Arrival;
  count: number;
  hasEdit: boolean;
}

export interface Assignee {
  id: number;
  name: string;
}

export type LifeEvent =
  | { type: 'customer.wrote'; isAssistantEnabled: boolean; isLocal: boolean }
  | { type: 'customer.edited'; messageId: number; version: number }
  | { type: 'operator.read'; messageId: number; unread: number }
  | { type: 'operator.replied'; unseen?: Unseen; by?: Assignee }
  | { type: 'operator.dismissed'; unseen?: Unseen }
  /** Whoever closes a chat has seen all of it, and dealt with its undelivered replies. */
  | { type: 'operator.closed' | 'operator.reopened' | 'operator.markedSpam' }
  | { type: 'operator.snoozed'; until: number }
  /** `account.changed`: the assignee was renamed or removed. */
  | { type: 'operator.assigned' | 'account.changed'; assignee: Assignee | null }
  | { type: 'operator.gaveBack' | 'switch.turnedOn' | 'switch.turnedOff' }
  | { type: 'assistant.answered' | 'assistant.greeted'; burst: BurstEnd }
  | { type: 'assistant.suggested'; burst: BurstEnd; sources: string[] }
  | { type: 'assistant.handedOff'; reason: HandoffReason }
  | { type: 'assistant.stopped' }
  /** One more reply is undelivered, or one fewer: it was retried, dismissed or confirmed late. */
  | { type: 'delivery.failed' | 'delivery.recovered' }
  /** It has taken in an earlier chat of the same customer's. */
  | { type: 'chat.joined'; other: ChatLife }
  | { type: 'time.passed' };
