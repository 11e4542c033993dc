import type { WebSocket } from '@fastify/websocket';
import type { FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireAttachment } from '../../../contract/attachment';
import { newSiteMessage, newVisitor, pageQuery } from '../../../contract/requests';
import {
  siteGreeting,
  siteMessage,
  siteVisitor,
  UNKNOWN_VISITOR_CLOSE_CODE,
  type SiteFrame,
} from '../../../contract/site';
import { Failure } from '../../platform/http/failure';
import { FOR_ANYONE, FOR_VISITORS, isFromThisComputer } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import { openFeed, requireUpgrade } from '../../platform/http/socket';
import { findChatAt } from '../../shop/chats/store';
import type { ShopJournal, Tx } from '../../shop/events';
import type { Files } from '../../shop/files/files';
import { MAX_VISITOR_UPLOADS_A_DAY, REFUSALS } from '../../shop/files/limits';
import { countRecentUploads } from '../../shop/files/store';
import { acceptForms, takeUpload, type Uploader } from '../../shop/files/upload';
import {
  findOriginal,
  listMessages,
  receiveMessage,
  toWireMessage,
} from '../../shop/messages/store';
import type { Db } from '../../shop/schema/tables';
import { messagesLimit, newVisitorsLimit, uploadsLimit } from './limits';
import { toSiteMessage, type SiteChannel } from './site-channel';
import { createVisitor, findVisitor, identifyVisitor, visitorOf } from './visitors';

export const GREETING_TIMEOUT_MS = 10_000;

function parseToken(frame: string): string | undefined {
  try {
    return siteGreeting.parse(JSON.parse(frame)).token;
  } catch {
    return undefined;
  }
}

/** The token in a socket's first frame; undefined if that is no greeting or does not come. */
export function awaitToken(socket: WebSocket): Promise<string | undefined> {
  return new Promise((resolve) => {
    const settle = (token?: string): void => {
      clearTimeout(deadline);
      resolve(token);
    };
    const deadline = setTimeout(settle, GREETING_TIMEOUT_MS);
    socket.once('message', (frame) => settle(parseToken(String(frame))));
    socket.once('close', () => settle());
  });
}

async function requireUploader(tx: Tx, request: FastifyRequest): Promise<Uploader> {
  // The visitor may have been erased while the photo was on its way.
  await identifyVisitor(tx.db, request);
  const visitorId = Number(visitorOf(request).customerId);
  if ((await countRecentUploads(tx.db, visitorId, tx.now)) >= MAX_VISITOR_UPLOADS_A_DAY) {
    throw new Failure('rate_limited', REFUSALS.tooMany);
  }
  return { upload_visitor_id: visitorId };
}

interface Options {
  db: Db;
  journal: ShopJournal;
  newChatAi: boolean;
  site: SiteChannel;
  files: Files;
}

const POLICY_VIOLATION_CLOSE_CODE = 1008;

const keyGenerator = (request: FastifyRequest): string => visitorOf(request).customerId;

export const siteRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, newChatAi, site, files } = options;
  const links = await files.loadLinks();

  /** Refusing a repeat would tell the visitor that a stored message was not sent. */
  async function isRepeat(request: FastifyRequest): Promise<boolean> {
    const senderKey = newSiteMessage.parse(request.body).clientId;
    const chat = await findChatAt(db, visitorOf(request));
    return Boolean(chat && (await findOriginal(db, chat.id, { author: 'customer', senderKey })));
  }

  app.post(
    '/visitors',
    {
      config: { ...FOR_ANYONE, rateLimit: newVisitorsLimit },
      schema: { body: newVisitor, response: { 200: siteVisitor } },
    },
    async ({ body }) => ({ token: await journal.write((tx) => createVisitor(tx, body?.name)) }),
  );

  app.get(
    '/messages',
    {
      config: FOR_VISITORS,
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
        ...FOR_VISITORS,
        rateLimit: {
          ...messagesLimit,
          keyGenerator,
          allowList: isRepeat,
        },
      },
      schema: { body: newSiteMessage, response: { 200: siteMessage } },
    },
    async (request) => {
      const { content = '', clientId: senderKey, attachmentId: uploadId } = request.body;
      const isLocal = isFromThisComputer(request);
      const message = await journal.write(async (tx) => {
        // The chat may have been erased while the body was on its way, and must not come back.
        await identifyVisitor(tx.db, request);
        const from = { ...visitorOf(request), aiEnabled: newChatAi };
        return receiveMessage(tx, { from, content, senderKey, uploadId, isLocal });
      });
      return toSiteMessage(message, links);
    },
  );

  await app.register(async (forms) => {
    await acceptForms(forms);
    const rateLimit = { ...uploadsLimit, keyGenerator };
    forms.post(
      '/uploads',
      { config: { ...FOR_VISITORS, rateLimit }, schema: { response: { 200: wireAttachment } } },
      async (request) => {
        const storage = { journal, folder: files.folder };
        return links.sign(await takeUpload(request, storage, (tx) => requireUploader(tx, request)));
      },
    );
  });

  app.route({
    method: 'GET',
    url: '/live',
    // The token comes in the first frame.
    config: FOR_ANYONE,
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
