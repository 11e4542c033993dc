import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wirePreview, type WirePreview } from '../../contract/assistant';
import { previewRequest } from '../../contract/requests';
import { FOR_OPERATORS } from '../platform/http/guard';
import type { ShopJournal } from '../shop/events';
import type { Db } from '../shop/schema/tables';
import { noteTrialQuestion } from '../shop/settings/first-steps';
import { readShopSettings } from '../shop/settings/store';
import type { Verdict } from './engine';
import type { Engines } from './turns/engines';
import { replyFor } from './turns/wording';

function toWirePreview(verdict: Verdict, text: string): WirePreview {
  const { engine, candidates, explanation } = verdict;
  const grounds = { engine, candidates, explanation };
  if (verdict.kind === 'handoff') {
    const { reason } = verdict;
    return { ...grounds, decision: 'handoff', text, sources: [], reason };
  }
  const sources = verdict.kind === 'answer' ? verdict.sources : [];
  return { ...grounds, decision: 'answer', text, sources, reason: null };
}

interface Options {
  db: Db;
  journal: ShopJournal;
  engines: Engines;
  now: () => number;
}

export const assistantRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, engines, now } = options;
  const previews = new Set<AbortController>();
  app.addHook('preClose', async () => previews.forEach((preview) => preview.abort()));

  app.post(
    '/assistant/preview',
    { config: FOR_OPERATORS, schema: { body: previewRequest, response: { 200: wirePreview } } },
    async ({ body }, reply) => {
      const preview = new AbortController();
      previews.add(preview);
      reply.raw.once('close', () => preview.abort());
      try {
        // Only the checklist needs it, so a full disk must not fail the answer.
        await journal.write(noteTrialQuestion).catch(() => undefined);
        const verdict = await engines.preview(body.text, preview.signal);
        return toWirePreview(verdict, replyFor(await readShopSettings(db), verdict, now()));
      } finally {
        previews.delete(preview);
      }
    },
  );
};
