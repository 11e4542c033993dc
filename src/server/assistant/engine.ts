import type { HandoffReason } from '../../contract/handoff';
import type { Asks, Author } from '../../contract/message';
import type { WireOrderDraft } from '../../contract/order';
import type { ShopSettings, Synonym } from '../../contract/shop-settings';
import type { Dialogue } from './dialogue/memory';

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
  /** The entries, and the `SETTING_IDS`, that a dated record stands in for on its days. */
  replaces: readonly string[];
  /** Orders edits: the later one has the higher number. One write gives its entries the same. */
  editedAt: number;
  /** The ids of its conflicts that an operator has dismissed, if any. */
  dismissed?: readonly string[];
}

/** What the assistant may draw on, beside the Guide and the catalogue that the worker holds. */
export interface Scope {
  now: number;
  /** The shop's date, as `YYYY-MM-DD`. */
  today: string;
  /** Whether this customer may be quoted the sample entries and products. */
  withSamples: boolean;
  synonyms: readonly Synonym[];
  shop: Pick<ShopSettings, 'timezone' | 'hours' | 'specialDays' | 'delivery' | 'takesOrders'>;
}

/** An earlier message that the customer replies to. The assistant's own comes with its grounds. */
export interface Quoted {
  text: string;
  products: readonly string[];
  sources: readonly string[];
}

/** A customer's turn, as it is handed to the worker. */
export interface Inquiry extends Scope {
  /** Their burst of messages, a line each. */
  text: string;
  /** What was said before it, oldest first. */
  turns: readonly { author: Author; content: string }[];
  quoted?: Quoted;
  dialogue: Dialogue;
  /** From the customer's card, as E.164. */
  phone: string | null;
}

export interface Question extends Pick<Inquiry, 'text' | 'turns' | 'quoted' | 'today'> {
  /** The entries that this customer may be quoted. The same array until the Guide changes. */
  guide: readonly Entry[];
}

export interface Reply {
  text: string;
  products?: string[];
  choices?: string[];
  asks?: Asks;
}

export interface Handoff {
  kind: 'handoff';
  reason: HandoffReason;
  /** The question that went unanswered, if it is not the burst itself. */
  question?: string;
  /** What the customer is told before the notice, and asked after it. */
  before?: string;
  after?: Reply;
  /** For the team: what is known of an unfinished order. */
  gathered?: string;
}

export type Decision =
  | (Reply & { kind: 'answer'; sources: string[] })
  /** A greeting or thanks: it asks nothing, and so settles nothing. */
  | { kind: 'courtesy'; text: string }
  | Handoff
  /** The customer has said «да» to this order. */
  | { kind: 'order'; order: WireOrderDraft };

export type Verdict = Decision & {
  engine: 'builtin' | 'model';
  /** Entry ids, best first, whatever the decision. */
  candidates: string[];
  /** A Russian sentence for the operator on why it decided so. */
  explanation: string;
  /** As it stands after this turn. Without it the dialogue stays as it was. */
  dialogue?: Dialogue;
};

/** Decides, and neither stores nor sends. */
export interface Engine {
  decide(inquiry: Inquiry, signal: AbortSignal): Promise<Verdict>;
}

export const idsOf = (things: readonly { id: string }[]): string[] => things.map(({ id }) => id);
