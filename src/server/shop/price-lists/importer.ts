// One upload's way from preview to catalogue. The work is the workers'; this keeps its order.
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { MAX_PRODUCTS } from '../../../contract/limits';
import type {
  ImportChoices,
  ImportList,
  MissingChoice,
  WireImportPreview,
  WireImportProgress,
  WireImportResult,
  WireImportRow,
} from '../../../contract/product-import';
import { Failure } from '../../platform/http/failure';
import type { Upload } from '../imports/pending';
import type { RefusingWorker } from '../../platform/refusing-worker';
import type { CatalogueTasks, Comparison } from './catalogue-tasks';
import type { FileTasks } from './file-tasks';
import { NEEDS, REFUSALS } from './price-lists.text';
import type { Summary, TableChoices } from './reading';
import { loadRows } from './scratch';

export interface Workers {
  files: RefusingWorker<FileTasks>;
  catalogue: RefusingWorker<CatalogueTasks>;
  /** Lets the catalogue's worker write, and then tells the pages. */
  writing<Result>(task: (now: number) => Promise<Result>): Promise<Result>;
}

export class PriceListImport {
  private missing: MissingChoice = 'keep';
  private isConfirmed = false;
  private seenRevision: number;
  private result?: WireImportResult;
  private readonly written = new Int32Array(new SharedArrayBuffer(8));
  private readonly inTurn = pLimit(1);

  private constructor(
    private readonly workers: Workers,
    private readonly upload: Upload,
    private summary: Summary,
    private comparison: Comparison,
  ) {
    this.seenRevision = comparison.revision;
  }

  static async open(
    workers: Workers,
    upload: Upload,
    remembered: Map<string, TableChoices>,
  ): Promise<PriceListImport> {
    const summary = await workers.files.run('read', { path: upload.path, remembered });
    const comparison = await workers.catalogue.run('compare', upload.path);
    return new PriceListImport(workers, upload, summary, comparison);
  }

  get preview(): WireImportPreview {
    const { id, fileName } = this.upload;
    const { tables, notes } = this.summary;
    const { counts } = this.comparison;
    return { id, fileName, needs: this.needs, notes, tables, missing: this.missing, counts };
  }

  get progress(): WireImportProgress {
    return { done: Atomics.load(this.written, 0), total: Atomics.load(this.written, 1) };
  }

  /** Compares with the catalogue anew, even if the choices are the same. */
  choose(choices: ImportChoices): Promise<WireImportPreview> {
    return this.inTurn(async () => {
      if (this.result) throw new Failure('import_not_found', REFUSALS.applied);
      await this.take(choices, true);
      this.seenRevision = this.comparison.revision;
      return this.preview;
    });
  }

  rows(list: ImportList, after: number, limit: number): Promise<WireImportRow[]> {
    return this.inTurn(() => loadRows(this.upload.path, list, after, limit));
  }

  /** A repeat gets the first one's result, and changes nothing. */
  apply(choices: ImportChoices): Promise<WireImportResult> {
    return this.inTurn(async () => {
      if (this.result) return this.result;
      await this.take(choices, false);
      if (this.needs) throw new Failure('choice_needed', this.needs);

      const { upload, missing, summary } = this;
      const application = {
        upload,
        missing,
        seen: { revision: this.seenRevision, added: this.comparison.counts.added },
        remember: this.isConfirmed ? { layout: summary.layout, chosen: summary.chosen } : undefined,
        progress: this.written.fill(0),
      };
      return (this.result = await this.workers.writing((now) =>
        this.workers.catalogue.run('apply', { ...application, now }),
      ));
    });
  }

  private get needs(): string | null {
    const { counts, size } = this.comparison;
    if (counts.added + counts.changed + counts.unchanged === 0) return NEEDS.nothing;
    const sizeAfter = size + counts.added - (this.missing === 'delete' ? counts.missing : 0);
    if (sizeAfter > MAX_PRODUCTS) return NEEDS.overflow;
    return this.isConfirmed ? null : this.summary.doubts.join(' ') || null;
  }

  private async take({ tables, missing }: ImportChoices, mustCompare: boolean): Promise<void> {
    const { path } = this.upload;
    const isNew = tables !== undefined && !isDeepStrictEqual(tables, this.summary.chosen);
    if (isNew) this.summary = await this.workers.files.run('read', { path, choices: tables });
    if (isNew || mustCompare) this.comparison = await this.workers.catalogue.run('compare', path);
    this.isConfirmed ||= tables !== undefined;
    this.missing = missing ?? this.missing;
  }
}
