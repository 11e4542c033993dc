import { Readable } from 'node:stream';
import type { WebSocket } from '@fastify/websocket';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireAttachment } from '../../../contract/attachment';
import { newSiteMessage, newVisitor, pageQuery, uploadIdsOf } from '../../../contract/requests';
import {
  siteGreeting,
  siteMessage,
  siteVisitor,
  TOO_MANY_SOCKETS_CLOSE_CODE,
  UNKNOWN_VISITOR_CLOSE_CODE,
  type SiteFrame,
} from '../../../contract/site';
import { Failure } from '../../platform/http/failure';
import { FOR_ANYONE, FOR_VISITORS, isFromThisComputer } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import { openFeed, requireUpgrade } from '../../platform/http/socket';
import { findChatAt } from '../../shop/chats/store';
import type { ShopJournal } from '../../shop/events';
import type { Files } from '../../shop/files/files';
import { DAY_MS, MAX_VISITOR_UPLOADS_A_DAY, REFUSALS } from '../../shop/files/limits';
import { countRecentUploads } from '../../shop/files/store';
import { acceptForms, takeUpload, type Uploader } from '../../shop/files/upload';
import { findOriginal, receiveMessage } from '../../shop/messages/store';
import type { Db } from '../../shop/schema/tables';
import { findSpan, writeSpan } from './history';
import {
  DiskBudget,
  MAX_SOCKETS_A_VISITOR,
  messagesLimit,
  newVisitorsLimit,
  ReadBudget,
  TOO_MANY_SOCKETS,
  uploadsLimit,
} from './limits';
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
function awaitToken(socket: WebSocket): Promise<string | undefined> {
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

async function requireUploader(db: Db, now: number, request: FastifyRequest): Promise<Uploader> {
  await identifyVisitor(db, request);
  const visitorId = Number(visitorOf(request).customerId);
  if ((await countRecentUploads(db, visitorId, now)) >= MAX_VISITOR_UPLOADS_A_DAY) {
    throw new Failure('rate_limited', REFUSALS.tooMany);
  }
  return { upload_visitor_id: visitorId };
}

interface Options {
  db: Db;
  journal: ShopJournal;
  now: () => number;
  settings: { newChatAi: boolean; rateLimits: boolean };
  site: SiteChannel;
  files: Files;
}

const POLICY_VIOLATION_CLOSE_CODE = 1008;

const keyGenerator = (request: FastifyRequest): string => visitorOf(request).customerId;

export const siteRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, now, settings, site, files } = options;
  const disk = new DiskBudget(files.folder, now);
  const reads = new ReadBudget(settings.rateLimits, now);
  const links = await files.loadLinks();

  /** Refusing a repeat would tell the visitor that a stored message was not sent. */
  async function isRepeat(request: FastifyRequest): Promise<boolean> {
    const senderKey = newSiteMessage.parse(request.body).clientId;
    if (senderKey === undefined) return false;
    const chat = await findChatAt(db, visitorOf(request));
    return Boolean(chat && (await findOriginal(db, chat.id, { author: 'customer', senderKey })));
  }

  app.post(
    '/visitors',
    {
      config: { ...FOR_ANYONE, rateLimit: newVisitorsLimit },
      schema: { body: newVisitor, response: { 200: siteVisitor } },
    },
    async ({ body }) => ({ token: await journal.write((tx) => createVisitor(tx, body ?? {})) }),
  );

  app.get(
    '/messages',
    {
      config: FOR_VISITORS,
      schema: { querystring: pageQuery, response: { 200: z.array(siteMessage) } },
    },
    async (request, typedReply) => {
      // The schema describes the reply, which is streamed past it.
      const reply = typedReply as FastifyReply;
      const chat = await findChatAt(db, visitorOf(request));
      const span = chat && (await findSpan(db, chat.id, request.query));
      if (!span) return [];
      // A stored message never changes here, but its links do, once a day.
      const tag = `W/"${span.after}-${span.last}-${span.lastAt}-${Math.floor(now() / DAY_MS)}"`;
      if (request.headers['if-none-match'] === tag) return reply.code(304).send();

      const count = reads.begin(reply);
      const next = { ...request.query, before: span.after + 1 };
      if (span.after > 0) linkNextPage(reply, `${app.prefix}/messages`, next);
      const body = Readable.from(writeSpan(db, span, links, count), { objectMode: false });
      return reply.header('etag', tag).type('application/json; charset=utf-8').send(body);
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
    async (request, reply) => {
      const { content = '', clientId: senderKey, replyTo } = request.body;
      const uploadIds = uploadIdsOf(request.body);
      const isLocal = isFromThisComputer(request);
      if (settings.rateLimits && !(await isRepeat(request))) disk.spendOnText(reply, content);
      const message = await journal.write(async (tx) => {
        // The chat may have been erased while the body was on its way, and must not come back.
        await identifyVisitor(tx.db, request);
        const from = { ...visitorOf(request), aiEnabled: settings.newChatAi };
        return receiveMessage(tx, { from, content, senderKey, uploadIds, replyTo, isLocal });
      });
      return toSiteMessage(message, links);
    },
  );

  await app.register(async (forms) => {
    await acceptForms(forms);
    const rateLimit = { ...uploadsLimit, keyGenerator };
    forms.post(
      '/uploads',
      {
        config: { ...FOR_VISITORS, rateLimit, isUpload: true },
        schema: { response: { 200: wireAttachment } },
      },
      async (request, reply) => {
        await requireUploader(db, now(), request);
        disk.checkFile(reply);
        const file = await takeUpload(request, { journal, files }, async (tx, { bytes }) => {
          // While the file was on its way, the visitor may have been erased or have sent others.
          const uploader = await requireUploader(tx.db, tx.now, request);
          disk.spendOnFile(reply, bytes);
          return uploader;
        });
        return links.sign(file);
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
      const feed = openFeed<SiteFrame>(socket, 'visitor');
      const token = await awaitToken(socket);
      if (token === undefined) return feed.close(POLICY_VIOLATION_CLOSE_CODE);
      const visitor = await findVisitor(db, token);
      if (!visitor) return feed.close(UNKNOWN_VISITOR_CLOSE_CODE);
      if (site.pagesOf(visitor.customerId) >= MAX_SOCKETS_A_VISITOR) {
        return feed.close(TOO_MANY_SOCKETS_CLOSE_CODE, TOO_MANY_SOCKETS);
      }

      site.watch(
        visitor.customerId,
        {
          show: (message) => feed.send({ type: 'message', message: toSiteMessage(message, links) }),
          turnAway: () => feed.close(UNKNOWN_VISITOR_CLOSE_CODE),
        },
        feed.closed,
      );
      feed.send({ type: 'ready' });
    },
  });
};
