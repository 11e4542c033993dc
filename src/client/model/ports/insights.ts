import type { WireConflict, WirePreview } from '../../../contract/assistant';

export type Preview = WirePreview;
export type Conflict = WireConflict;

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
  /** Sends nothing to anyone. */
  preview(text: string, signal: AbortSignal): Promise<Preview>;
  read(signal: AbortSignal): Promise<Insights>;
  dismiss(unansweredId: string): Promise<void>;
}
