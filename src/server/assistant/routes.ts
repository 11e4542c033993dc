import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wirePreview } from '../../contract/assistant';
import { wireOrderDraft } from '../../contract/order';
import { previewRequest } from '../../contract/requests';
import { FOR_OPERATORS } from '../platform/http/guard';
import { requireChat } from '../shop/chats/store';
import type { ShopJournal } from '../shop/events';
import type { Db } from '../shop/schema/tables';
import { noteTrialQuestion } from '../shop/settings/first-steps';
import { readShopSettings } from '../shop/settings/store';
import { readScope, type Think } from './thinker';
import { readOrderTalk } from './turns/burst';
import { seesSamples, type Engines } from './turns/engines';
import { createTrials } from './turns/trials';

interface Options {
  db: Db;
  journal: ShopJournal;
  engines: Engines;
  think: Think;
  now: () => number;
}

export const assistantRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, engines, think, now } = options;
  const takeTurn = createTrials(engines);
  const previews = new Set<AbortController>();
  app.addHook('preClose', async () => previews.forEach((preview) => preview.abort()));

  app.post(
    '/assistant/preview',
    { config: FOR_OPERATORS, schema: { body: previewRequest, response: { 200: wirePreview } } },
    async ({ body: { text, conversationId: key } }, reply) => {
      const preview = new AbortController();
      previews.add(preview);
      reply.raw.once('close', () => preview.abort());
      try {
        // Only the checklist needs it, so a full disk must not fail the answer.
        await journal.write(noteTrialQuestion).catch(() => undefined);
        const shop = await readShopSettings(db);
        return await takeTurn({ text, key, shop, now: now() }, preview.signal);
      } finally {
        previews.delete(preview);
      }
    },
  );

  app.get(
    '/chats/:id/order-draft',
    {
      config: FOR_OPERATORS,
      schema: { params: z.object({ id: z.string() }), response: { 200: wireOrderDraft } },
    },
    async ({ params }) => {
      const chat = await requireChat(db, params.id);
      const scope = await readScope(db, now(), seesSamples(chat));
      return think('readOrder', { ...scope, conversation: await readOrderTalk(db, chat) });
    },
  );
};
