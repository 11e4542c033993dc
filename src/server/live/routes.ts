import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import type { LiveFrame } from '../../contract/live';
import { liveQuery } from '../../contract/requests';
import type { Journal } from './journal';
import { openFeed, requireUpgrade } from './socket';

export const liveRoutes: FastifyPluginAsyncZod<{ journal: Journal }> = async (app, { journal }) => {
  app.route({
    method: 'GET',
    url: '/live',
    schema: { querystring: liveQuery },
    handler: requireUpgrade,
    wsHandler(socket, request) {
      const feed = openFeed<LiveFrame>(socket);
      return journal.follow(request.query.since, feed.send, feed.closed);
    },
  });
};
