import type { FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import type { LiveFrame } from '../../../contract/live';
import { newSiteMessage, newVisitor, pageQuery } from '../../../contract/requests';
import {
  siteMessage,
  siteVisitor,
  UNKNOWN_VISITOR_CLOSE_CODE,
  type SiteFrame,
} from '../../../contract/site';
import { findChatAt } from '../../chats/store';
import type { Db } from '../../db/tables';
import type { Files } from '../../files/files';
import { isFromThisComputer } from '../../http/guard';
import { linkNextPage } from '../../http/next-page';
import type { Journal } from '../../live/journal';
import { openFeed, requireUpgrade } from '../../live/socket';
import type { Exchange } from '../../messages/exchange';
import { findOriginal, listMessages } from '../../messages/store';
import { toWireMessage } from '../../messages/wire';
import { awaitToken } from './greeting';
import { messagesLimit, newVisitorsLimit } from './limits';
import { toSiteMessage, type SiteChannel } from './site-channel';
import { createVisitor, findErased, findVisitor } from './store';
import { siteUploadRoute } from './upload-route';
import { identifyVisitor, visitorOf } from './visitor';

interface Options {
  db: Db;
  journal: Journal;
  exchange: Exchange;
  site: SiteChannel;
  files: Files;
}

const POLICY_VIOLATION_CLOSE_CODE = 1008;

export const siteRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, exchange, site, files } = options;
  const links = await files.loadLinks();
  app.decorateRequest('visitor', null);
  const identify = (request: FastifyRequest): Promise<void> => identifyVisitor(db, request);

  /** Refusing a repeat would tell the visitor that a stored message was not sent. */
  async function isRepeat(request: FastifyRequest): Promise<boolean> {
    const senderKey = newSiteMessage.parse(request.body).clientId;
    const chat = await findChatAt(db, visitorOf(request));
    return Boolean(chat && (await findOriginal(db, chat.id, { author: 'customer', senderKey })));
  }

  function turnAwayErased(frame: LiveFrame): void {
    if (frame.type !== 'changes' || frame.changes.every(({ kind }) => kind !== 'chat.deleted'))
      return;
    findErased(db, site.present).then(
      (erased) => erased.forEach((customerId) => site.turnAway(customerId)),
      (err: unknown) => app.log.error({ err }, 'Could not close the pages of erased visitors'),
    );
  }

  const life = new AbortController();
  app.addHook('preClose', async () => life.abort());
  await journal.follow(undefined, turnAwayErased, life.signal);

  app.post(
    '/visitors',
    {
      config: { isPublic: true, rateLimit: newVisitorsLimit },
      schema: { body: newVisitor, response: { 200: siteVisitor } },
    },
    async ({ body }) => ({ token: await journal.write((tx) => createVisitor(tx, body?.name)) }),
  );

  app.get(
    '/messages',
    {
      config: { isPublic: true },
      onRequest: identify,
      schema: { querystring: pageQuery, response: { 200: z.array(siteMessage) } },
    },
    async (request, reply) => {
      const chat = await findChatAt(db, visitorOf(request));
      if (!chat) return [];
      const { rows, hasMore } = await listMessages(db, chat.id, request.query);
      const next = { ...request.query, before: rows[0]?.id };
      if (hasMore) linkNextPage(reply, `${app.prefix}/messages`, next);
      return rows.map((row) => toSiteMessage(toWireMessage(row), links));
    },
  );

  app.post(
    '/messages',
    {
      config: {
        isPublic: true,
        rateLimit: {
          ...messagesLimit,
          keyGenerator: (request) => visitorOf(request).customerId,
          allowList: isRepeat,
        },
      },
      onRequest: identify,
      schema: { body: newSiteMessage, response: { 200: siteMessage } },
    },
    async (request) => {
      // The chat may have been erased while the body was on its way, and must not come back.
      await identify(request);
      const { content = '', clientId: senderKey, attachmentId: uploadId } = request.body;
      const isLocal = isFromThisComputer(request);
      const message = await exchange.receive({
        from: visitorOf(request),
        content,
        senderKey,
        uploadId,
        isLocal,
      });
      return toSiteMessage(message, links);
    },
  );

  await app.register(siteUploadRoute, { db, journal, folder: files.folder, links });

  app.route({
    method: 'GET',
    url: '/live',
    config: { isPublic: true },
    handler: requireUpgrade,
    async wsHandler(socket) {
      const feed = openFeed<SiteFrame>(socket);
      const token = await awaitToken(socket);
      if (token === undefined) return socket.close(POLICY_VIOLATION_CLOSE_CODE);
      const visitor = await findVisitor(db, token);
      if (!visitor) return socket.close(UNKNOWN_VISITOR_CLOSE_CODE);

      site.watch(
        visitor.customerId,
        {
          show: (message) => feed.send({ type: 'message', message: toSiteMessage(message, links) }),
          turnAway: () => socket.close(UNKNOWN_VISITOR_CLOSE_CODE),
        },
        feed.closed,
      );
      feed.send({ type: 'ready' });
    },
  });
};
