// What the Guide's import worker does. It keeps nothing: each task reads the file and the Guide anew.
import { readFile } from 'node:fs/promises';
import { categoryName } from '../../../../contract/guide-categories';
import type { GuideImportChoices } from '../../../../contract/guide-import';
import { MAX_GUIDE_ENTRIES } from '../../../../contract/limits';
import { Failure } from '../../../platform/http/failure';
import { withRefusals } from '../../../platform/refusing-worker';
import { readOnce } from '../../database';
import { contentsOf } from '../../imports/contents';
import type { Upload } from '../../imports/pending';
import { workbookOf } from '../../imports/workbook';
import type { EntryRow } from '../../schema/tables';
import { HEADER, KINDS, REFUSALS, SHEET, TEMPLATE } from './import.text';
import { planImport, type Plan } from './plan';
import { readGuideFile, type Understanding } from './reading';

/** With those skipped. The server holds a row for each until the import is applied. */
const MAX_PARTS = 2 * MAX_GUIDE_ENTRIES;
const WIDTHS = [40, 80, 20, 18, 12, 12, 10];

export interface GuideImportTasks {
  preview(input: { upload: Upload; choices: GuideImportChoices }): Promise<Understanding & Plan>;
  spreadsheet(which: 'export' | 'template'): Promise<Buffer>;
}

const readEntries = (dataDir: string): Promise<EntryRow[]> =>
  readOnce(dataDir, (db) =>
    db.selectFrom('guide_entries').selectAll().orderBy('position').execute(),
  );

const dayText = (day: string | null): string => day?.split('-').reverse().join('.') ?? '';

/** Without the samples, which another shop would take for its own. */
const exportedRows = (entries: EntryRow[]): string[][] => [
  [HEADER.title, HEADER.text, HEADER.tags, HEADER.category, HEADER.from, HEADER.to, HEADER.kind],
  ...entries
    .filter(({ sample }) => sample !== 'untouched')
    .map((entry) => [
      entry.subject,
      entry.body,
      (JSON.parse(entry.tags) as string[]).join(', '),
      categoryName(entry.category ?? ''),
      dayText(entry.valid_from),
      dayText(entry.valid_to),
      KINDS[entry.kind],
    ]),
];

export const guideImportTasks = ({ dataDir }: { dataDir: string }): object =>
  withRefusals<GuideImportTasks>({
    async preview({ upload: { path, fileName }, choices }) {
      const contents = await contentsOf(await readFile(path));
      const { found, ...understanding } = await readGuideFile(contents, fileName, choices);
      if (found.entries.length + found.skipped.length > MAX_PARTS) {
        throw new Failure('guide_full', REFUSALS.tooMany);
      }
      const plan = planImport(found, await readEntries(dataDir));
      return { ...understanding, ...plan, notes: [...understanding.notes, ...plan.notes] };
    },

    spreadsheet: async (which) =>
      workbookOf(
        SHEET,
        WIDTHS,
        which === 'export' ? exportedRows(await readEntries(dataDir)) : TEMPLATE,
      ),
  });
