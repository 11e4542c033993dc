import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { seenGap, shopPatch } from '../../../contract/shop-requests';
import { wireWholeShop } from '../../../contract/shop-settings';
import { FOR_OPERATORS, requireOwner } from '../../platform/http/guard';
import type { ShopJournal } from '../events';
import type { Db } from '../schema/tables';
import { dismissGap } from './gaps';
import {
  announceShop,
  changeSettings,
  isAssistantEnabled,
  readShop,
  setAssistantEnabled,
} from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
}

export const shopRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  const response = { 200: wireWholeShop };

  app.get('/shop', { config: FOR_OPERATORS, schema: { response } }, () => readShop(db));

  // Any operator may stop and start the assistant. The rest is the owner's.
  app.patch(
    '/shop',
    { config: FOR_OPERATORS, schema: { body: shopPatch, response } },
    ({ body: { assistantEnabled, version, ...changes }, caller }) =>
      journal.write(async (tx) => {
        if (Object.keys(changes).length > 0) {
          requireOwner(caller);
          await changeSettings(tx, changes, version);
        }
        const isEnabled = await isAssistantEnabled(tx.db);
        if (assistantEnabled === !isEnabled) await setAssistantEnabled(tx, assistantEnabled);
        return readShop(tx.db);
      }),
  );

  app.post(
    '/shop/gaps/dismiss',
    { config: FOR_OPERATORS, schema: { body: seenGap, response } },
    ({ body }) =>
      journal.write(async (tx) => {
        await dismissGap(tx, body);
        return announceShop(tx);
      }),
  );
};
