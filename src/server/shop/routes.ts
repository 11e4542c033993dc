import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { shopPatch } from '../../contract/requests';
import { wireShop } from '../../contract/shop';
import { setAssistantEnabled } from '../assistant/conduct/chat-state';
import type { Db } from '../db/tables';
import type { Journal } from '../live/journal';
import { announceShop, readShop } from './store';

interface Options {
  db: Db;
  journal: Journal;
}

export const shopRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  const response = { 200: wireShop };

  app.get('/shop', { schema: { response } }, () => readShop(db));

  app.patch('/shop', { schema: { body: shopPatch, response } }, ({ body }) =>
    journal.write(async (tx) => {
      const shop = await readShop(tx.db);
      const { assistantEnabled = shop.assistantEnabled } = body;
      if (assistantEnabled === shop.assistantEnabled) return shop;
      await setAssistantEnabled(tx, assistantEnabled);
      return announceShop(tx);
    }),
  );
};
