import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { shopPatch } from '../../../contract/requests';
import { wireShop } from '../../../contract/shop';
import { FOR_OPERATORS } from '../../platform/http/guard';
import type { ShopJournal } from '../events';
import type { Db } from '../schema/tables';
import { readShop, setAssistantEnabled } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
}

export const shopRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  const response = { 200: wireShop };

  app.get('/shop', { config: FOR_OPERATORS, schema: { response } }, () => readShop(db));

  app.patch('/shop', { config: FOR_OPERATORS, schema: { body: shopPatch, response } }, ({ body }) =>
    journal.write(async (tx) => {
      const shop = await readShop(tx.db);
      const { assistantEnabled = shop.assistantEnabled } = body;
      const isSame = assistantEnabled === shop.assistantEnabled;
      return isSame ? shop : setAssistantEnabled(tx, assistantEnabled);
    }),
  );
};
