import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wirePreview, type WirePreview } from '../../contract/assistant';
import { previewRequest } from '../../contract/requests';
import { FOR_OPERATORS } from '../platform/http/guard';
import type { Verdict } from './engine';
import type { Engines } from './turns/engines';
import { HANDOFF_NOTICES } from './turns/outcome';

function toWirePreview(verdict: Verdict): WirePreview {
  const { engine, candidates, explanation } = verdict;
  const grounds = { engine, candidates, explanation };
  if (verdict.kind === 'handoff') {
    const { reason } = verdict;
    return { ...grounds, decision: 'handoff', text: HANDOFF_NOTICES[reason], sources: [], reason };
  }
  const sources = verdict.kind === 'answer' ? verdict.sources : [];
  return { ...grounds, decision: 'answer', text: verdict.text, sources, reason: null };
}

export const assistantRoutes: FastifyPluginAsyncZod<{ engines: Engines }> = async (
  app,
  { engines },
) => {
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
        return toWirePreview(await engines.preview(body.text, preview.signal));
      } finally {
        previews.delete(preview);
      }
    },
  );
};
