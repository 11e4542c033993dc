import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wireShop } from '../../contract/shop';
import type { Db } from '../db/tables';
import type { Journal } from '../live/journal';
import { readShop, removeSamples } from './store';

interface Options {
  db: Db;
  journal: Journal;
}

export const sampleRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  const schema = { response: { 200: wireShop } };
  app.get('/shop', { schema }, () => readShop(db));
  app.delete('/samples', { schema }, () => journal.write(removeSamples));
};
