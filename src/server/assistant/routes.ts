import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wirePreview, type WirePreview } from '../../contract/assistant';
import { wireChatDetails } from '../../contract/chat';
import { chatParams, previewRequest } from '../../contract/requests';
import { requireChat } from '../chats/store';
import { toWireChatDetails } from '../chats/wire';
import type { Journal } from '../live/journal';
import type { Adviser } from './conduct/adviser';
import { resumeAssistant } from './conduct/chat-state';
import { HANDOFF_NOTICES } from './conduct/notices';
import type { Verdict } from './engine';

interface Options {
  journal: Journal;
  adviser: Adviser;
}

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

export const assistantRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { journal, adviser } = options;
  const previews = new Set<AbortController>();
  app.addHook('preClose', async () => previews.forEach((preview) => preview.abort()));

  app.post(
    '/assistant/preview',
    { schema: { body: previewRequest, response: { 200: wirePreview } } },
    async ({ body }, reply) => {
      const preview = new AbortController();
      previews.add(preview);
      reply.raw.once('close', () => preview.abort());
      try {
        return toWirePreview(await adviser.preview(body.text, preview.signal));
      } finally {
        previews.delete(preview);
      }
    },
  );

  app.post(
    '/chats/:id/resume',
    { schema: { params: chatParams, response: { 200: wireChatDetails } } },
    ({ params }) =>
      journal.write(async (tx) =>
        toWireChatDetails(await resumeAssistant(tx, await requireChat(tx.db, params.id))),
      ),
  );
};
