// Runs in a process: whatever parses or writes a spreadsheet.
import { readFile } from 'node:fs/promises';
import { contentsOf } from '../imports/contents';
import { withRefusals } from '../../platform/refusing-worker';
import { toWorkbook } from './export';
import { newProductOf } from './plan';
import { TEMPLATE } from './price-lists.text';
import { layoutOf, readTables, tablesIn, type Summary, type TableChoices } from './reading';
import { saveReading } from './scratch';

export interface FileTasks {
  /** Leaves the file's products and skipped rows beside it. */
  read(input: {
    path: string;
    choices?: TableChoices;
    remembered?: Map<string, TableChoices>;
  }): Promise<Summary>;
  export(input: null): Promise<Buffer>;
  template(input: null): Buffer;
}

export const fileTasks = ({ dataDir }: { dataDir: string }): object =>
  withRefusals<FileTasks>({
    async read({ path, choices, remembered }) {
      const tables = tablesIn(await contentsOf(await readFile(path)));
      const recalled = remembered?.get(layoutOf(tables));
      const { summary, ...reading } = readTables(tables, { choices, recalled });
      await saveReading(path, reading);
      return summary;
    },

    async export() {
      // Reading a file needs none of these, and starts sooner without them.
      const { readOnce } = await import('../database');
      const { readOwnProducts } = await import('./store');
      return toWorkbook((await readOnce(dataDir, readOwnProducts)).map(({ fields }) => fields));
    },

    template: () => toWorkbook(TEMPLATE.map(newProductOf)),
  });
