import type { UploadWatch } from '../../../browser/post-file';
import type { GuideSplit, WireGuideRow } from '../../../contract/guide-import';
import type {
  ImportList,
  MissingChoice,
  WireImportProgress,
  WireImportResult,
  WireImportRow,
  WireImportTable,
  WireLastImport,
  WireUndoResult,
} from '../../../contract/product-import';
import type { Listed, Page } from '../paged-list';

export type ImportSubject = 'products' | 'guide';
export type Spreadsheet = `${ImportSubject}/${'export' | 'template'}`;

/** Each field's column, or null if it has none. */
export type Columns = Readonly<Record<string, number | null>>;

export interface ImportTable extends Omit<WireImportTable, 'products' | 'fields'> {
  /** How many products or entries it gives. */
  count: number;
  fields: Columns;
}

/** What the owner may change. Only a price list has `missing`, and only a text has `split`. */
export interface ImportChoices {
  tables: readonly ImportTable[];
  missing?: MissingChoice;
  split?: GuideSplit;
}

export interface ImportPreview {
  id: string;
  fileName: string;
  /** What the owner must choose. Until she has, `choices` is the suggestion. */
  needs: string | null;
  notes: readonly string[];
  choices: ImportChoices;
  counts: ImportResult & { missing?: number };
}

export type ImportRow = Listed & (WireImportRow | WireGuideRow);
export type ImportResult = WireImportResult;
export type ImportProgress = WireImportProgress;
export type LastImport = WireLastImport['last'];
export type UndoResult = WireUndoResult;

/** Each call rejects with a `RequestError`. Only `apply` and `undo` change the shop. */
export interface ImportPort {
  /** A string is what was pasted. */
  upload(source: Blob | string, watch: UploadWatch): Promise<ImportPreview>;
  choose(id: string, choices: ImportChoices, signal: AbortSignal): Promise<ImportPreview>;
  rows(
    id: string,
    list: ImportList,
    page: string | null,
    signal: AbortSignal,
  ): Promise<Page<ImportRow>>;
  apply(id: string, choices: ImportChoices): Promise<ImportResult>;
  /** The Guide is written in one go, and has none of the three. */
  progress?(id: string, signal: AbortSignal): Promise<ImportProgress>;
  last?(signal: AbortSignal): Promise<LastImport>;
  undo?(id: string): Promise<UndoResult>;
}

export interface ImportsPort {
  /** Its code is fetched when an import begins. */
  load(subject: ImportSubject): Promise<ImportPort>;
  /** Hands it to the browser, which writes it to disk. */
  download(spreadsheet: Spreadsheet): void;
}
