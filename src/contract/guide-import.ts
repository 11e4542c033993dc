// Importing the Guide. All of it is the owner's, under `/guide/imports`, and goes as a price list's:
//   POST /             multipart `file`  → preview
//   POST /:id/preview  choices           → preview
//   GET  /:id/rows     rows query        → the latest preview's rows, with a `Link` to the next page
//   POST /:id/apply    choices           → result; 409 `choice_needed` or `preview_stale`
import * as z from 'zod/mini';
import { importTableFacts, wireImportResult } from './product-import';

const column = z.nullable(z.number());
export const guideColumns = z.object({
  title: column,
  text: column,
  tags: column,
  category: column,
  from: column,
  to: column,
  kind: column,
});
export type GuideColumns = z.infer<typeof guideColumns>;
export type GuideField = keyof GuideColumns;

/** Where a text is cut: at its headings and questions, at every paragraph, or nowhere. */
export const GUIDE_SPLITS = ['headings', 'paragraphs', 'whole'] as const;
const split = z.enum(GUIDE_SPLITS);
export type GuideSplit = z.infer<typeof split>;

/** What is left out stays as it was. `tables` answers a table's `needs`, and `split` a text's. */
export interface GuideImportChoices {
  tables?: { index: number; fields?: GuideColumns }[];
  split?: GuideSplit;
}

const wireGuideTable = z.object({
  ...importTableFacts,
  entries: z.number(),
  fields: guideColumns,
});
export type WireGuideTable = z.infer<typeof wireGuideTable>;

export const wireGuidePreview = z.object({
  id: z.string(),
  fileName: z.string(),
  needs: z.nullable(z.string()),
  notes: z.array(z.string()),
  /** Empty for a text. */
  tables: z.array(wireGuideTable),
  /** Null for a table. */
  split: z.nullable(split),
  counts: wireImportResult,
});
export type WireGuidePreview = z.infer<typeof wireGuidePreview>;

const importedEntry = z.object({
  kind: z.enum(['record', 'example']),
  title: z.string(),
  text: z.string(),
  tags: z.array(z.string()),
  category: z.nullable(z.string()),
  from: z.nullable(z.string()),
  to: z.nullable(z.string()),
});
export type ImportedEntry = z.infer<typeof importedEntry>;

export const wireGuideRow = z.object({
  position: z.number(),
  sheet: z.string(),
  /** The number of the row, the line or the paragraph. */
  row: z.number(),
  /** As it will be. Null for what is skipped. */
  entry: z.nullable(importedEntry),
  /** As it is, if it will change. */
  before: z.nullable(importedEntry),
  skipped: z.nullable(z.object({ text: z.string(), reason: z.string() })),
});
export type WireGuideRow = z.infer<typeof wireGuideRow>;
