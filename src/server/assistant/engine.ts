import type { HandoffReason } from '../../contract/handoff';
import type { Author } from '../../contract/message';
import type { Synonym } from '../../contract/shop-settings';

/** A record or an example, as the assistant sees it. A changed entry is a new object. */
export interface Entry {
  id: string;
  kind: 'record' | 'example';
  /** A record's title, or an example's query. */
  subject: string;
  /** What is sent: a record's content, or an example's response. */
  body: string;
  /** Present if `body` is only the beginning, because the Guide is too large to hold whole. */
  readWholeBody?: () => string;
  tags: readonly string[];
  isSample: boolean;
  /** The first and last day of a dated record, as `YYYY-MM-DD`. */
  dates: { from: string; to: string } | null;
}

/** A question as it is handed to the worker, which has the Guide. */
export interface Inquiry {
  /** The customer's burst of messages, a line each. */
  text: string;
  /** What was said before it, oldest first. */
  turns: readonly { author: Author; content: string }[];
  /** The shop's date, as `YYYY-MM-DD`. */
  today: string;
  /** Whether this customer may be quoted the sample entries. */
  withSamples: boolean;
  synonyms: readonly Synonym[];
}

export interface Question extends Omit<Inquiry, 'withSamples' | 'synonyms'> {
  /** The entries that this customer may be quoted. The same array until the Guide changes. */
  guide: readonly Entry[];
}

interface Grounds {
  engine: 'builtin' | 'model';
  /** Entry ids, best first, whatever the decision. */
  candidates: string[];
  /** A Russian sentence for the operator on why it decided so. */
  explanation: string;
}

export type Verdict = Grounds &
  (
    | { kind: 'answer'; text: string; sources: string[] }
    /** A greeting or thanks: it asks nothing, and so settles nothing. */
    | { kind: 'courtesy'; text: string }
    | { kind: 'handoff'; reason: HandoffReason }
  );

/** Decides, and neither stores nor sends. */
export interface Engine {
  decide(inquiry: Inquiry, signal: AbortSignal): Promise<Verdict>;
}
