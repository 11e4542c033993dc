import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireConflict, wireUnanswered } from '../../../contract/assistant';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS } from '../../platform/http/guard';
import type { ShopJournal } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import { claimsOf } from '../conflicts/claims';
import { findConflicts } from '../conflicts/find-conflicts';
import type { GuideCache } from '../guide-cache';
import { shopDay } from '../turns/engines';
import { mapInSlices } from './map-in-slices';
import { dismissQuestions, isQuestion, listQuestions } from './store';
import { createUnansweredReport, groupQuestions, perGuide, type GuideToday } from './unanswered';

interface Options {
  db: Db;
  journal: ShopJournal;
  guide: GuideCache;
  now: () => number;
  shopTimezone: string;
}

const groupId = z.object({ id: z.string() });

export const insightRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, guide, now, shopTimezone } = options;
  const reportUnanswered = createUnansweredReport();
  const conflictsIn = perGuide(async ({ guide, today }) => {
    const inForce = guide.filter(({ dates }) => dates === null || dates.to >= today);
    // Reading the entries is most of the work, and `findConflicts` does not yield.
    await mapInSlices(inForce, claimsOf);
    return findConflicts(inForce);
  });
  const readGuide = async (withSamples: boolean): Promise<GuideToday> => ({
    guide: await guide.read({ withSamples }),
    today: shopDay(now(), shopTimezone),
  });

  app.get(
    '/assistant/unanswered',
    { config: FOR_OPERATORS, schema: { response: { 200: z.array(wireUnanswered) } } },
    // A sample entry is never quoted to a real customer, so it settles no question.
    async () => reportUnanswered(await listQuestions(db, now()), await readGuide(false)),
  );

  app.delete(
    '/assistant/unanswered/:id',
    { config: FOR_OPERATORS, schema: { params: groupId, response: { 200: groupId } } },
    async ({ params: { id } }) => {
      const isKnown = /^\d{1,15}$/.test(id) && (await isQuestion(db, Number(id)));
      if (!isKnown) throw new Failure('not_found', 'Такого вопроса нет.');

      const groups = await groupQuestions(await listQuestions(db, now()));
      const ids = groups.map((group) => group.map((question) => question.id));
      // A repeated request finds no group, and spares whatever has been asked since.
      const group = ids.find((members) => members.includes(Number(id)));
      if (group) await journal.write((tx) => dismissQuestions(tx, group));
      return { id };
    },
  );

  app.get(
    '/assistant/conflicts',
    { config: FOR_OPERATORS, schema: { response: { 200: z.array(wireConflict) } } },
    async () => conflictsIn(await readGuide(true)),
  );
};
