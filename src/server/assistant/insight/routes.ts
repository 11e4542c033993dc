import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import {
  wireConflict,
  wireFigureConflict,
  wireStatement,
  wireUnanswered,
  type WireConflict,
  type WireFigureConflict,
  type WireUnanswered,
} from '../../../contract/assistant';
import { pastText, recordDraft } from '../../../contract/guide-requests';
import { isSettingId, PRODUCT_PREFIX } from '../../../contract/guide-settings';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS } from '../../platform/http/guard';
import type { ShopJournal } from '../../shop/events';
import { guideStamp } from '../../shop/guide/store';
import { catalogueRevision } from '../../shop/products/store';
import type { Db } from '../../shop/schema/tables';
import { readShopSettings, shopDay } from '../../shop/settings/store';
import { readScope, type Think } from '../thinker';
import type { Analyst } from './analyst';
import {
  dismissConflict,
  dismissQuestions,
  isQuestion,
  listQuestions,
  type AskedQuestion,
} from './store';
import type { ShopNow } from './tasks';
import { checkAnswered, listUnanswered } from './unanswered';

interface Options {
  db: Db;
  journal: ShopJournal;
  analyst: Analyst;
  think: Think;
  now: () => number;
}

/** Computes again only for another input, even after a failure. */
function keepingLast<Input, Value>(compute: (input: Input) => Value): (input: Input) => Value {
  let last: { key: string; value: Value } | undefined;
  return (input) => {
    const key = JSON.stringify(input);
    if (last?.key !== key) last = { key, value: compute(input) };
    return last.value;
  };
}

const isBetweenFigures = (conflict: WireConflict): conflict is WireFigureConflict =>
  conflict.kind !== 'answer' &&
  !conflict.entries.some(({ id }) => isSettingId(id) || id.startsWith(PRODUCT_PREFIX));

const groupId = z.object({ id: z.string() });

export const insightRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, analyst, think, now } = options;
  const config = FOR_OPERATORS;

  const conflictsAt = keepingLast((shop: ShopNow) => analyst.run('conflicts', shop));
  const verdictsFor = keepingLast((_: object) => new Map<string, boolean>());

  async function readConflicts(): Promise<WireConflict[]> {
    const settings = await readShopSettings(db);
    return conflictsAt({
      stamp: await guideStamp(db),
      revision: await catalogueRevision(db),
      today: shopDay(settings, now()),
      hours: settings.hours,
      delivery: settings.delivery,
    });
  }

  async function readGroups(): Promise<AskedQuestion[][]> {
    const questions = await listQuestions(db, now());
    return questions.length > 0 ? analyst.run('group', questions) : [];
  }

  async function readUnanswered(): Promise<WireUnanswered[]> {
    const groups = await readGroups();
    // A sample entry or product is never quoted to a real customer, so it settles no question.
    const scope = await readScope(db, now(), false);
    const [stamp, revision] = [await guideStamp(db), await catalogueRevision(db)];
    const verdicts = verdictsFor({ ...scope, now: undefined, stamp, revision });
    const texts = new Set(groups.flat().map(({ text }) => text));
    // With the assistant out of order, its unanswered questions are still worth showing.
    await checkAnswered(think, texts, scope, verdicts).catch((err: unknown) =>
      app.log.error({ err }, 'Assistant fault'),
    );
    return listUnanswered(groups, verdicts);
  }
  const inTurn = pLimit(1);

  app.get(
    '/assistant/unanswered',
    { config, schema: { response: { 200: z.array(wireUnanswered) } } },
    () => inTurn(readUnanswered),
  );

  app.delete(
    '/assistant/unanswered/:id',
    { config, schema: { params: groupId, response: { 200: groupId } } },
    async ({ params: { id } }) => {
      const isKnown = /^\d{1,15}$/.test(id) && (await isQuestion(db, Number(id)));
      if (!isKnown) throw new Failure('not_found', 'Такого вопроса нет.');

      const ids = (await readGroups()).map((group) => group.map((question) => question.id));
      // A repeated request finds no group, and spares whatever has been asked since.
      const group = ids.find((members) => members.includes(Number(id)));
      if (group) await journal.write((tx) => dismissQuestions(tx, group));
      return { id };
    },
  );

  app.get(
    '/assistant/conflicts',
    { config, schema: { response: { 200: z.array(wireFigureConflict) } } },
    async () => (await readConflicts()).filter(isBetweenFigures),
  );

  app.get(
    '/assistant/conflicts/all',
    { config, schema: { response: { 200: z.array(wireConflict) } } },
    readConflicts,
  );

  app.delete(
    '/assistant/conflicts/:id',
    { config, schema: { params: groupId, response: { 200: groupId } } },
    async ({ params: { id } }) => {
      // One that is gone already needs no dismissing, so a repeated request succeeds.
      const entry = (await readConflicts()).find((conflict) => conflict.id === id)?.entries.at(-1);
      if (entry) await journal.write((tx) => dismissConflict(tx, id, entry.id));
      return { id };
    },
  );

  app.post(
    '/assistant/replacements',
    { config, schema: { body: recordDraft, response: { 200: z.array(z.string()) } } },
    async ({ body }) => analyst.run('suggestForDraft', { ...body, stamp: await guideStamp(db) }),
  );

  app.post(
    '/assistant/old-figures',
    { config, schema: { body: pastText, response: { 200: z.array(wireStatement) } } },
    async ({ body }) => {
      const today = shopDay(await readShopSettings(db), now());
      return analyst.run('oldFigures', { ...body, today, stamp: await guideStamp(db) });
    },
  );
};
