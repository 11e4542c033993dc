import type { WebSocket } from '@fastify/websocket';
import type { FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { catchUpFrame, viewingFrame, type LiveFrame, type ViewingFrame } from '../../contract/live';
import { liveQuery } from '../../contract/requests';
import { FOR_OPERATORS, isLockedOut, type Access } from '../platform/http/guard';
import { openFeed, requireUpgrade } from '../platform/http/socket';
import type { ShopJournal } from '../shop/events';
import type { Db } from '../shop/schema/tables';
import { kindsFor, replay } from './kinds';
import { Presence } from './presence';

interface Options {
  db: Db;
  journal: ShopJournal;
  access: Access;
}

const SIGNED_OUT_CLOSE_CODE = 4401;
/** The name or role is another, and a new socket will be let in under it. */
const ACCOUNT_CHANGED_CLOSE_CODE = 4403;

/** Anything else is ignored: it may come from a newer page. */
function readViewing(data: string): ViewingFrame | undefined {
  try {
    return viewingFrame.parse(JSON.parse(data));
  } catch {
    return undefined;
  }
}

export const liveRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal, access }) => {
  const presence = new Presence();

  function closeWithSession(socket: WebSocket, request: FastifyRequest): void {
    const stop = access.watch(request.caller, (caller) => {
      // The page reconnects, and that request meets and reports the fault.
      if (!caller) socket.terminate();
      else socket.close(isLockedOut(caller) ? SIGNED_OUT_CLOSE_CODE : ACCOUNT_CHANGED_CLOSE_CODE);
    });
    socket.once('close', stop);
  }

  // The socket's first frame, for a page whose proxy lets no socket through.
  app.get(
    '/changes',
    { config: FOR_OPERATORS, schema: { querystring: liveQuery, response: { 200: catchUpFrame } } },
    ({ query }) => replay(db, query.since, kindsFor(query.kinds?.split(','))),
  );

  app.route({
    method: 'GET',
    url: '/live',
    config: FOR_OPERATORS,
    schema: { querystring: liveQuery },
    handler: requireUpgrade,
    wsHandler(socket, request) {
      const feed = openFeed<LiveFrame>(socket, 'operator');
      closeWithSession(socket, request);
      const kinds = kindsFor(request.query.kinds?.split(','));
      const following = journal.follow(
        (seq, all) => {
          const changes = all.filter(({ kind }) => kinds.includes(kind));
          feed.send({ type: 'changes', seq, changes });
        },
        feed.closed,
        async (since = request.query.since) => feed.send(await replay(db, since, kinds)),
      );

      const view = presence.join(request.caller.session?.operator, feed.send, feed.closed);
      socket.on('message', (data: Buffer) => {
        const frame = readViewing(data.toString());
        if (frame) view(frame.chatId);
      });
      return following;
    },
  });
};
