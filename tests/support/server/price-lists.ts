import { utils, write, type BookType, type WorkSheet } from '@e965/xlsx';
import type {
  ImportList,
  WireImportPreview,
  WireImportResult,
  WireImportRow,
} from '../../../src/contract/product-import';
import { postFile } from './photos';
import { allPages, bodyOf, type TestServer } from './test-server';

interface SheetOptions {
  merges?: string[];
  /** By row number. */
  rows?: Record<number, { hidden?: boolean; level?: number }>;
  hiddenColumns?: number[];
}

export function aSheet(cells: unknown[][], options: SheetOptions = {}): WorkSheet {
  const sheet = utils.aoa_to_sheet(cells);
  sheet['!merges'] = options.merges?.map((range) => utils.decode_range(range));
  sheet['!rows'] = cells.map((_, at) => options.rows?.[at + 1] ?? {});
  sheet['!cols'] = [];
  for (const index of options.hiddenColumns ?? []) sheet['!cols'][index] = { hidden: true };
  return sheet;
}

/** A sheet whose name begins with a dot is hidden. */
export function aWorkbook(sheets: Record<string, WorkSheet>, bookType: BookType = 'xlsx'): Buffer {
  const book = utils.book_new();
  for (const [at, [name, sheet]] of Object.entries(sheets).entries()) {
    utils.book_append_sheet(book, sheet, name);
    utils.book_set_sheet_visibility(book, at, name.startsWith('.') ? 1 : 0);
  }
  return write(book, { type: 'buffer', bookType, compression: true });
}

export const aFeed = (offers: string, prolog = '<?xml version="1.0" encoding="UTF-8"?>') =>
  `${prolog}\n<yml_catalog date="2026-03-01"><shop><name>Лавка</name>
    <categories><category id="1">Цветы</category><category id="2" parentId="1">Розы</category></categories>
    <offers>${offers}</offers></shop></yml_catalog>`;

const UPPER_HALF = new TextDecoder('windows-1251').decode(
  Uint8Array.from({ length: 128 }, (_, at) => 128 + at),
);

export const inWindows1251 = (text: string): Buffer =>
  Buffer.from(
    [...text].map((one) => (one < '\x80' ? one.charCodeAt(0) : 128 + UPPER_HALF.indexOf(one))),
  );

export const upload = (server: TestServer, file: Buffer | string) =>
  postFile(server, '/api/products/imports', file);

export async function anImport(server: TestServer, file: Buffer | string) {
  const preview = await bodyOf<WireImportPreview>(upload(server, file));
  const path = `/api/products/imports/${preview.id}`;
  return {
    ...preview,
    path,
    choose: (choices: object = {}) =>
      bodyOf<WireImportPreview>(server.post(`${path}/preview`, choices)),
    rows: async (list: ImportList) =>
      (await allPages<WireImportRow>(server, `${path}/rows?list=${list}`)).flat(),
    apply: (choices: object = {}) => server.post(`${path}/apply`, choices),
    undo: () => server.post(`${path}/undo`),
  };
}

export async function imported(server: TestServer, file: Buffer | string, choices?: object) {
  const one = await anImport(server, file);
  return { ...one, result: await bodyOf<WireImportResult>(one.apply(choices)) };
}
