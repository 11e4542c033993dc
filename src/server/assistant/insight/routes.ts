import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireConflict, wireUnanswered } from '../../../contract/assistant';
import type { Settings } from '../../cli/settings';
import type { Db } from '../../db/tables';
import type { GuideCache } from '../../guide/guide-cache';
import { Failure } from '../../http/failure';
import type { Journal } from '../../live/journal';
import { shopDay } from '../conduct/shop-day';
import { claimsOf } from '../conflicts/claims';
import { findConflicts } from '../conflicts/find-conflicts';
import { groupQuestions } from './group-questions';
import { mapInSlices } from './map-in-slices';
import { perGuide, type GuideToday } from './per-guide';
import { dismissQuestions, isQuestion, listQuestions } from './store';
import { createUnansweredReport } from './unanswered';

interface Options {
  db: Db;
  journal: Journal;
  guide: GuideCache;
  now: () => number;
  settings: Pick<Settings, 'shopTimezone'>;
}

const groupId = z.object({ id: z.string() });

export const insightRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, guide, now, settings } = options;
  const reportUnanswered = createUnansweredReport();
  const conflictsIn = perGuide(async ({ guide, today }) => {
    const inForce = guide.filter(({ dates }) => dates === null || dates.to >= today);
    // Reading the entries is most of the work, and `findConflicts` does not yield.
    await mapInSlices(inForce, claimsOf);
    return findConflicts(inForce);
  });
  const readGuide = async (withSamples: boolean): Promise<GuideToday> => ({
    guide: await guide.read({ withSamples }),
    today: shopDay(now(), settings.shopTimezone),
  });

  app.get(
    '/assistant/unanswered',
    { schema: { response: { 200: z.array(wireUnanswered) } } },
    // A sample entry is never quoted to a real customer, so it settles no question.
    async () => reportUnanswered(await listQuestions(db, now()), await readGuide(false)),
  );

  app.delete(
    '/assistant/unanswered/:id',
    { schema: { params: groupId, response: { 200: groupId } } },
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
    { schema: { response: { 200: z.array(wireConflict) } } },
    async () => conflictsIn(await readGuide(true)),
  );
};
