import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { wireConflict, wireUnanswered, type WireUnanswered } from '../../../contract/assistant';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS } from '../../platform/http/guard';
import type { StartWorker } from '../../platform/worker';
import type { ShopJournal } from '../../shop/events';
import { guideStamp } from '../../shop/guide/store';
import type { Db } from '../../shop/schema/tables';
import { readShopSettings, shopDay } from '../../shop/settings/store';
import type { Think } from '../thinker';
import { dismissQuestions, isQuestion, listQuestions, type AskedQuestion } from './store';
import type { InsightTasks } from './tasks';
import { checkAnswered, listUnanswered } from './unanswered';

interface Options {
  db: Db;
  /** The database's, which the worker reads for itself. */
  file: string;
  journal: ShopJournal;
  startWorker: StartWorker;
  think: Think;
  now: () => number;
}

const THREAD = { idleMs: 60_000, heapMb: 96 };
const LIMITS = { deadlineMs: 60_000 };

/** The Guide on one day of the shop's calendar, which decides its dated records. */
interface GuideToday {
  stamp: string;
  today: string;
}

/** Computes again only when the Guide or the day has changed, even after a failure. */
function perGuide<Value>(compute: (at: GuideToday) => Value): (at: GuideToday) => Value {
  let last: (GuideToday & { value: Value }) | undefined;
  return (at) => {
    if (last?.stamp !== at.stamp || last.today !== at.today) last = { ...at, value: compute(at) };
    return last.value;
  };
}

const groupId = z.object({ id: z.string() });

export const insightRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, file, journal, startWorker, think, now } = options;
  const worker = startWorker<InsightTasks>('insight', { file }, THREAD);
  app.addHook('preClose', () => worker.stop());

  const guideToday = async (): Promise<GuideToday> => ({
    stamp: await guideStamp(db),
    today: shopDay(await readShopSettings(db), now()),
  });
  const conflictsIn = perGuide((at) => worker.run('conflicts', at, LIMITS));
  const verdictsFor = perGuide(() => new Map<string, boolean>());

  async function readGroups(): Promise<AskedQuestion[][]> {
    const questions = await listQuestions(db, now());
    return questions.length > 0 ? worker.run('group', questions, LIMITS) : [];
  }

  async function readUnanswered(): Promise<WireUnanswered[]> {
    const groups = await readGroups();
    const at = await guideToday();
    const { synonyms } = await readShopSettings(db);
    const verdicts = verdictsFor({ ...at, stamp: at.stamp + JSON.stringify(synonyms) });
    const texts = new Set(groups.flat().map(({ text }) => text));
    // With the assistant out of order, its unanswered questions are still worth showing.
    await checkAnswered(think, texts, { today: at.today, synonyms }, verdicts).catch(
      (err: unknown) => app.log.error({ err }, 'Assistant fault'),
    );
    return listUnanswered(groups, verdicts);
  }
  const inTurn = pLimit(1);

  app.get(
    '/assistant/unanswered',
    { config: FOR_OPERATORS, schema: { response: { 200: z.array(wireUnanswered) } } },
    () => inTurn(readUnanswered),
  );

  app.delete(
    '/assistant/unanswered/:id',
    { config: FOR_OPERATORS, schema: { params: groupId, response: { 200: groupId } } },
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
    { config: FOR_OPERATORS, schema: { response: { 200: z.array(wireConflict) } } },
    async () => conflictsIn(await guideToday()),
  );
};
