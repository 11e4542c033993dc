import type { WireConflict, WirePreview, WireStatement } from '../../../contract/assistant';
import type { PastText, RecordDraftRequest } from '../../../contract/guide-requests';
import type { Entry, ExampleFields, RecordFields } from '../guide';

/** One half of the Guide. Each call rejects with a `RequestError`, and is safe to repeat. */
export interface EntriesPort<Fields> {
  /** Latest first. */
  list(signal: AbortSignal): Promise<readonly Entry<Fields>[]>;
  /** Adding the same id again replaces the entry's fields. */
  add(id: string, fields: Fields): Promise<Entry<Fields>>;
  /** Resolves to null, and changes nothing, if someone has replaced or deleted that version. */
  update(id: string, version: number, fields: Partial<Fields>): Promise<Entry<Fields> | null>;
  remove(id: string): Promise<void>;
}

export interface GuidePort {
  records: EntriesPort<RecordFields>;
  examples: EntriesPort<ExampleFields>;
}

export type Preview = WirePreview;
export type Conflict = WireConflict;
export type Statement = WireStatement;

/** Like questions that the Guide did not cover. */
export interface Unanswered {
  id: string;
  question: string;
  variants: readonly string[];
  count: number;
}

export interface Insights {
  unanswered: readonly Unanswered[];
  conflicts: readonly Conflict[];
}

/** What the assistant can tell about the Guide. Each call rejects with a `RequestError`. */
export interface InsightsPort {
  /** Stores and sends nothing. Texts under one `conversationId` are a conversation. */
  preview(said: { text: string; conversationId?: string }, signal: AbortSignal): Promise<Preview>;
  read(signal: AbortSignal): Promise<Insights>;
  dismiss(unansweredId: string): Promise<void>;
  dismissConflict(id: string): Promise<void>;
  /** The ids of the entries and settings that a dated record with this text seems to change. */
  suggestReplaced(draft: RecordDraftRequest, signal: AbortSignal): Promise<readonly string[]>;
  /** The other entries that hold a figure which this one has lost. */
  findOldFigures(edit: PastText, signal: AbortSignal): Promise<readonly Statement[]>;
}
