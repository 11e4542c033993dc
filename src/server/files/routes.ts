import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wireAttachment } from '../../contract/attachment';
import { chatParams, fileParams, fileQuery, signedFileQuery } from '../../contract/requests';
import { requireChat } from '../chats/store';
import type { Db } from '../db/tables';
import { Failure } from '../http/failure';
import type { Journal } from '../live/journal';
import type { Files } from './files';
import { REFUSALS } from './files.text';
import { serveFile } from './serve';
import { findAttachment } from './store';
import { acceptForms, takeUpload } from './upload';

interface Options {
  db: Db;
  journal: Journal;
  files: Files;
}

const uploadRoute: FastifyPluginAsyncZod<Options> = async (app, { db, journal, files }) => {
  await acceptForms(app);

  app.post(
    '/chats/:id/uploads',
    { schema: { params: chatParams, response: { 200: wireAttachment } } },
    async (request) => {
      const { id } = await requireChat(db, request.params.id);
      return takeUpload(request, { journal, folder: files.folder }, async (tx) => {
        // The chat may have been erased while the photo was on its way.
        await requireChat(tx.db, id);
        return { upload_chat_id: id };
      });
    },
  );
};

export const fileRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal, files }) => {
  const links = await files.loadLinks();
  await app.register(uploadRoute, { db, journal, files });

  app.get(
    '/files/:id',
    { schema: { params: fileParams, querystring: fileQuery } },
    async ({ params, query }, reply) =>
      serveFile(reply, files.folder, await findAttachment(db, params.id), query.variant),
  );

  app.get(
    '/signed-files/:id',
    { config: { isPublic: true }, schema: { params: fileParams, querystring: signedFileQuery } },
    async ({ params, query }, reply) => {
      if (!links.opens(params.id, query)) throw new Failure('not_found', REFUSALS.badLink);
      return serveFile(reply, files.folder, await findAttachment(db, params.id), query.variant);
    },
  );
};
