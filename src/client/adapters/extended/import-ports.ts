import type * as z from 'zod/mini';
import { wireGuidePreview, wireGuideRow } from '../../../contract/guide-import';
import {
  wireImportPreview,
  wireImportProgress,
  wireImportResult,
  wireImportRow,
  wireLastImport,
  wireUndoResult,
} from '../../../contract/product-import';
import type {
  ImportChoices,
  ImportPort,
  ImportPreview,
  ImportSubject,
} from '../../model/ports/imports';
import type { Api } from './api';

/** The largest file, on a small server. */
const timeoutMs = 120_000;

const fileOf = (source: Blob | string): Blob =>
  typeof source === 'string' ? new File([source], 'Вставленный текст') : source;

const toWire = ({ tables, ...others }: ImportChoices): object => ({
  tables: tables
    .filter(({ isIncluded }) => isIncluded)
    .map(({ index, fields }) => ({ index, fields })),
  ...others,
});

function createImport<Preview>(
  api: Api,
  path: string,
  wire: { preview: z.ZodMiniType<Preview>; row: typeof wireImportRow | typeof wireGuideRow },
  fromWire: (preview: Preview) => ImportPreview,
): ImportPort {
  const post = (id: string, action: string, choices: ImportChoices) =>
    ({
      method: 'POST',
      path: `${path}/${id}/${action}`,
      body: toWire(choices),
      timeoutMs,
    }) as const;
  return {
    upload: async (source, watch) =>
      fromWire(await api.call(wire.preview, { path, upload: { file: fileOf(source), watch } })),
    choose: async (id, choices, signal) =>
      fromWire(await api.call(wire.preview, { ...post(id, 'preview', choices), signal })),
    async rows(id, list, page, signal) {
      const request = { path: `${path}/${id}/rows`, query: { list }, page, signal };
      const { items, next } = await api.page<z.infer<typeof wire.row>>(wire.row, request);
      return {
        items: items.map((row) => ({ ...row, id: String(row.position), version: 0 })),
        next,
      };
    },
    apply: (id, choices) => api.call(wireImportResult, post(id, 'apply', choices)),
  };
}

function createPriceListImport(api: Api): ImportPort {
  const path = '/products/imports';
  const wire = { preview: wireImportPreview, row: wireImportRow };
  return {
    ...createImport(api, path, wire, ({ tables, missing, ...preview }) => ({
      ...preview,
      choices: {
        tables: tables.map(({ products: count, ...table }) => ({ ...table, count })),
        missing,
      },
    })),
    progress: (id, signal) =>
      api.call(wireImportProgress, { path: `${path}/${id}/progress`, signal }),
    last: async (signal) => (await api.call(wireLastImport, { path: `${path}/last`, signal })).last,
    undo: (id) =>
      api.call(wireUndoResult, { method: 'POST', path: `${path}/${id}/undo`, body: {}, timeoutMs }),
  };
}

function createGuideImport(api: Api): ImportPort {
  const wire = { preview: wireGuidePreview, row: wireGuideRow };
  return createImport(api, '/guide/imports', wire, ({ tables, split, ...preview }) => ({
    ...preview,
    choices: {
      tables: tables.map(({ entries: count, ...table }) => ({ ...table, count })),
      split: split ?? undefined,
    },
  }));
}

export const createImportPort = (api: Api, subject: ImportSubject): ImportPort =>
  subject === 'guide' ? createGuideImport(api) : createPriceListImport(api);
