import { createImporterMachine } from '../../../../src/client/features/import/importer.machine';
import { questionOf } from '../../../../src/client/features/import/review.machine';
import { RequestError } from '../../../../src/client/model/failure';
import type { ImportPreview } from '../../../../src/client/model/ports/imports';
import { noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';

const COUNTS = { added: 2, changed: 0, unchanged: 0, skipped: 0 };
const TABLE = { index: 0, title: '', isIncluded: true, note: null, count: 2, columns: [] };
const LAST = {
  id: 'i',
  fileName: 'a.csv',
  at: '2026-03-07T09:00:00Z',
  added: 2,
  changed: 0,
  deleted: 0,
};

const aPreview = (fields: Partial<ImportPreview> = {}): ImportPreview => ({
  id: 'i',
  fileName: 'a.csv',
  needs: null,
  notes: [],
  choices: { tables: [{ ...TABLE, fields: { name: 0, price: 1, sku: 2 } }], missing: 'keep' },
  counts: COUNTS,
  ...fields,
});
const refusal = (code: string) =>
  new RequestError({ kind: 'http', status: 409, statusText: '', body: 'Нельзя.', code });

async function anImporter() {
  const fakes = fakePorts('extended');
  const port = await fakes.extended.imports.load('products');
  const importer = start(() => createImporterMachine(port), {}, fakes);
  importer.actor.send({ type: 'text.change', text: 'Роза\t100' });
  importer.actor.send({ type: 'text.submit' });
  return importer;
}

async function aReview(preview = aPreview()) {
  const importer = await anImporter();
  await importer.server.uploadImport.resolve(preview);
  const review = importer.actor.getSnapshot().children.review!;
  return { ...importer, review, shown: () => review.getSnapshot().context };
}

test('keeps the pasted text beside the reason for its refusal', async () => {
  const { server, state, context } = await anImporter();
  await server.uploadImport.reject(refusal('unusable_file'));
  expect(state()).toEqual({ resting: 'choosing' });
  expect(context()).toMatchObject({ pasted: 'Роза\t100', failure: { body: 'Нельзя.' } });
});

test('a question stands until it is confirmed, even after one column is changed', async () => {
  const { server, review, shown } = await aReview(aPreview({ needs: 'Какая цена?' }));
  review.send({ type: 'choice.change', choice: { table: 0, field: 'price', column: 2 } });
  expect(server.choose.args()[0]![1].tables[0]!.fields).toEqual({ name: 0, price: 2, sku: null });
  await server.choose.resolve(aPreview());
  review.send({ type: 'import.apply' });
  expect([questionOf(shown()), server.applyImport.all]).toEqual(['Какая цена?', []]);

  review.send({ type: 'choices.confirm' });
  await server.choose.resolve(aPreview());
  review.send({ type: 'import.apply' });
  expect(server.applyImport.all).toHaveLength(1);
});

test('sends choices one at a time, and falls back to the preview if they are refused', async () => {
  const { server, review, shown } = await aReview();
  review.send({ type: 'choice.change', choice: { missing: 'outOfStock' } });
  review.send({ type: 'choice.change', choice: { missing: 'delete' } });
  review.send({ type: 'import.apply' });
  expect([server.choose.all.length, server.applyImport.all.length]).toEqual([1, 0]);

  await server.choose.resolve(aPreview());
  expect(server.choose.args()[1]![1].missing).toBe('delete');
  await server.choose.reject(refusal('invalid_request'));
  expect(shown()).toMatchObject({ choices: { missing: 'keep' }, failure: { body: 'Нельзя.' } });
});

test('shows a new preview when the old one has gone stale', async () => {
  const { server, review, shown } = await aReview();
  review.send({ type: 'import.apply' });
  await server.applyImport.reject(refusal('preview_stale'));
  await server.choose.resolve(aPreview({ counts: { ...COUNTS, added: 0, changed: 2 } }));
  expect(shown()).toMatchObject({ list: 'changed', failure: { code: 'preview_stale' } });
  expect(server.importRows.open().map(({ args }) => args[1])).toEqual(['changed']);
});

test('does not claim that nothing was stored when the reply is lost', async () => {
  const { server, review, shown } = await aReview();
  review.send({ type: 'import.apply' });
  await server.applyImport.reject(noReply());
  expect(shown().isUnsure).toBe(true);

  review.send({ type: 'import.apply' });
  await server.applyImport.reject(refusal('catalogue_full'));
  expect(shown().isUnsure).toBe(false);
});

test('stays open while it applies, shows progress, and can then undo', async () => {
  const { actor, server, clock, review, shown, reports, state } = await aReview();
  review.send({ type: 'import.apply' });
  actor.send({ type: 'import.close' });
  await clock.advance(300);
  await server.importProgress.resolve({ done: 1, total: 2 });
  expect([shown().progress, reports]).toEqual([{ done: 1, total: 2 }, []]);

  await server.applyImport.resolve(COUNTS);
  await server.lastImport.resolve(LAST);
  actor.send({ type: 'undo.request' });
  actor.send({ type: 'undo.confirm' });
  await server.undoImport.resolve({ removed: 2, restored: 0, kept: 0 });
  expect([state(), server.undoImport.args()]).toEqual(['undone', [['i']]]);
});
