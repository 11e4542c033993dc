import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wireShop } from '../../contract/shop';
import type { Journal } from '../live/journal';
import { removeSamples } from './store';

export const sampleRoutes: FastifyPluginAsyncZod<{ journal: Journal }> = async (
  app,
  { journal },
) => {
  app.delete('/samples', { schema: { response: { 200: wireShop } } }, () =>
    journal.write(removeSamples),
  );
};
