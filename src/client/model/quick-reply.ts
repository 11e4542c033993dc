import type { Attachment } from './attachment';

/** A Guide entry or a product, as `/` offers it. */
export interface QuickReply {
  id: string;
  title: string;
  /** What goes into the draft. */
  text: string;
  /** Shown beside the title in place of the text. */
  summary?: string;
  isSample: boolean;
  /** Gets the photo that goes with the text. */
  getPhoto?: (chatId: string, signal: AbortSignal) => Promise<Attachment>;
}

export type FindQuickReplies = (
  query: string,
  signal: AbortSignal,
) => Promise<readonly QuickReply[]>;
