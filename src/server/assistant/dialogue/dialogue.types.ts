// What a turn knows, and what a customer's message can mean to the dialogue.
import type { DateTime } from 'luxon';
import type { HandoffReason } from '../../../contract/handoff';
import type { GoodsSubject } from '../catalogue/ask-catalogue';
import type { Catalogue } from '../catalogue/catalogue';
import type { Inquiry, Question } from '../engine';
import type { Clarification, Dialogue, Draft, Subject } from './memory';

/** All that a turn may know. */
export interface Situation extends Pick<Inquiry, 'shop' | 'phone' | 'synonyms'> {
  question: Question;
  catalogue: Catalogue;
  now: DateTime;
  dialogue: Dialogue;
}

export interface Answer {
  text: string;
  sources: string[];
  products: string[];
  subject: Subject;
}

/** The order after this message, and what the customer must be told of it. */
export interface Amendment {
  order: Draft;
  remarks: string[];
  goods: GoodsSubject | null;
}

export type Finding =
  | { type: 'question.answered'; answer: Answer }
  | { type: 'question.unclear'; clarification: Clarification }
  | { type: 'question.unknown'; question: string; remark?: string };

export type DialogueEvent =
  /** A question may come in one message with facts for the order. */
  | (Finding & { amendment?: Amendment })
  | { type: 'customer.ordered'; amendment: Amendment }
  | { type: 'customer.greeted'; text: string }
  | { type: 'customer.neededPerson'; reason: HandoffReason }
  | { type: 'customer.agreed' | 'customer.objected' | 'customer.cancelled' | 'customer.left' };

/** What is made of a message, and on what grounds. */
export interface Heard<Event = DialogueEvent> {
  event: Event;
  candidates: string[];
  explanation: string;
  /** A choice or a «да», which can mean nothing else. */
  isCertain?: boolean;
}
