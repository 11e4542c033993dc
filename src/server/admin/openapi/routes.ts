import type { FastifyInstance, RouteOptions } from 'fastify';
import { FOR_OPERATORS } from '../../platform/http/guard';

/**
 * Serves the description of every route that is added to `api` after this call. The generator is
 * loaded by the first request for it, so a start pays nothing.
 */
export function describeRoutes(api: FastifyInstance, version: string): void {
  const routes: RouteOptions[] = [];
  api.addHook('onRoute', (route) => {
    // A copy, since Fastify goes on to rewrite the URL for its trailing-slash twin.
    routes.push({ ...route });
  });

  let document: Promise<object> | undefined;
  api.get('/openapi.json', { config: FOR_OPERATORS }, () => {
    document ??= import('./document').then(({ buildDocument }) => buildDocument(routes, version));
    return document;
  });
}
