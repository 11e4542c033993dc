import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireChatDetails } from '../../../contract/chat';
import { messagesQuery, newNote } from '../../../contract/chat-requests';
import { wireMessage } from '../../../contract/message';
import { gistOf } from '../../../contract/quote';
import { chatParams, newMessage, readRequest, uploadIdsOf } from '../../../contract/requests';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS, type Caller, type Operator } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import { keepIfSample, requireChat, toWireChatDetails } from '../chats/store';
import type { ShopJournal } from '../events';
import type { Db } from '../schema/tables';
import { addNote, withNotes } from './notes';
import { markRead, sendReply } from './settle';
import { listMessages, requireMessage, toWireMessage } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  extendedApi: boolean;
}

/** Another tab may have changed the browser's cookie while a reply or a note waited. */
function writerOf({ session }: Caller, writtenBy: string | undefined): Operator | undefined {
  if (session && writtenBy !== undefined && writtenBy !== String(session.operator.id)) {
    throw new Failure('unauthorized', 'Этот ответ написан под другой учётной записью.');
  }
  return session?.operator;
}

export const messageRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, extendedApi } = options;

  app.get(
    '/chats/:id/messages',
    {
      config: FOR_OPERATORS,
      schema: {
        params: chatParams,
        querystring: messagesQuery,
        response: { 200: z.array(wireMessage) },
      },
    },
    async ({ method, params, query }, reply) => {
      const chat = await requireChat(db, params.id);
      // One transaction, or a note could come without a message that was stored just before it.
      const { rows, hasMore } = await db.transaction().execute(async (db) => {
        const stored = await listMessages(db, chat.id, query);
        const page = { ...stored, rows: stored.rows.map(toWireMessage) };
        return query.notes === 'true' ? withNotes(db, chat.id, page, query) : page;
      });

      // An app limited to the five calls has no other way to say that a chat was read.
      const latest = rows.at(-1);
      if (!extendedApi && method === 'GET' && latest) {
        await journal.write((tx) => markRead(tx, chat.id, latest.position));
      }

      const path = `${app.prefix}/chats/${chat.id}/messages`;
      if (hasMore) linkNextPage(reply, path, { ...query, before: rows[0]?.id });
      // Nor does such an app draw attachments, so a message that has no text is told in words.
      return extendedApi ? rows : rows.map((row) => ({ ...row, content: gistOf(row) }));
    },
  );

  app.post(
    '/messages',
    { config: FOR_OPERATORS, schema: { body: newMessage, response: { 200: wireMessage } } },
    ({ body, caller }) => {
      const { chatId, content = '', clientId: senderKey, replyTo } = body;
      const operator = writerOf(caller, body.operatorId);
      const reply = { content, senderKey, uploadIds: uploadIdsOf(body), replyTo, operator };
      const seen = { seenUpTo: body.seenUpTo, seenEdit: body.seenEdit };
      return journal.write((tx) => sendReply(tx, chatId, { ...reply, ...seen }));
    },
  );

  app.post(
    '/chats/:id/notes',
    {
      config: FOR_OPERATORS,
      schema: { params: chatParams, body: newNote, response: { 200: wireMessage } },
    },
    ({ params, body: { operatorId, ...note }, caller }) => {
      const author = writerOf(caller, operatorId);
      return journal.write(async (tx) => {
        await keepIfSample(tx, await requireChat(tx.db, params.id));
        return addNote(tx, params.id, { ...note, kind: 'note', author });
      });
    },
  );

  app.post(
    '/chats/:id/read',
    {
      config: FOR_OPERATORS,
      schema: { params: chatParams, body: readRequest, response: { 200: wireChatDetails } },
    },
    ({ params, body }) =>
      journal.write(async (tx) => {
        const chat = await requireChat(tx.db, params.id);
        const message = await requireMessage(tx.db, chat.id, body.messageId);
        return toWireChatDetails(await markRead(tx, chat.id, message.id, body.seenEdit));
      }),
  );
};
