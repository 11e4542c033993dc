import send from '@fastify/send';
import type { FastifyReply } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wireAttachment } from '../../../contract/attachment';
import { chatParams, fileParams, fileQuery, signedFileQuery } from '../../../contract/requests';
import { Failure } from '../../platform/http/failure';
import { FOR_ANYONE, FOR_OPERATORS } from '../../platform/http/guard';
import { requireChat } from '../chats/store';
import type { ShopJournal } from '../events';
import type { AttachmentRow, Db } from '../schema/tables';
import { safeName } from './documents';
import type { Files } from './files';
import { thumbnailOf, type Folder } from './folder';
import { REFUSALS } from './limits';
import { findAttachment } from './store';
import { acceptForms, takeUpload } from './upload';

/** Opened in a tab, a file may show itself and do nothing else. */
const POLICY =
  "sandbox; default-src 'none'; img-src 'self'; media-src 'self'; frame-ancestors 'none'";

function dispositionOf({ inline_mime, detail }: AttachmentRow): string {
  if (inline_mime && !detail) return 'inline';
  const name = safeName(detail ?? '');
  const encoded = encodeURIComponent(name).replace(
    /['()]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `${inline_mime ? 'inline' : 'attachment'}; filename="${name.replace(/[^\w .-]/g, '_')}"; filename*=UTF-8''${encoded}`;
}

/** Answers with an attachment's file, or with the part of it that was asked for. */
async function serveFile(
  reply: FastifyReply,
  folder: Folder,
  row: AttachmentRow | undefined,
  variant?: 'thumbnail',
): Promise<FastifyReply> {
  if (!row?.file) throw new Failure('not_found', REFUSALS.noStoredFile);
  const name = variant ? thumbnailOf(row.file) : row.file;
  const options = { root: folder.root, cacheControl: false, contentType: false };
  const { type, statusCode, headers, stream } = await send(reply.request.raw, `/${name}`, options);

  if (type !== 'file') {
    if (statusCode === 404) throw new Failure('not_found', REFUSALS.noStoredFile);
    if (statusCode >= 500) throw new Error('A stored file cannot be read');
    // A range or a precondition that the file does not meet.
    const { body } = new Failure('invalid_request');
    if (headers['Content-Range']) reply.header('content-range', headers['Content-Range']);
    return reply.code(statusCode).send(body);
  }
  return reply
    .code(statusCode)
    .headers({
      ...headers,
      'content-type': row.inline_mime ?? 'application/octet-stream',
      'content-disposition': dispositionOf(row),
      'content-security-policy': POLICY,
      'x-content-type-options': 'nosniff',
      'cache-control': 'private, max-age=86400, immutable',
    })
    .send(stream);
}

interface Options {
  db: Db;
  journal: ShopJournal;
  files: Files;
}

const uploadRoute: FastifyPluginAsyncZod<Options> = async (app, { db, journal, files }) => {
  await acceptForms(app);

  app.post(
    '/chats/:id/uploads',
    { config: FOR_OPERATORS, schema: { params: chatParams, response: { 200: wireAttachment } } },
    async (request) => {
      const { id } = await requireChat(db, request.params.id);
      return takeUpload(request, { journal, files }, async (tx, file) => {
        // The chat may have been erased while the file was on its way.
        await tx.raise({ type: 'file.offered', chat: await requireChat(tx.db, id), file });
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
    { config: FOR_OPERATORS, schema: { params: fileParams, querystring: fileQuery } },
    async ({ params, query }, reply) =>
      serveFile(reply, files.folder, await findAttachment(db, params.id), query.variant),
  );

  app.get(
    '/signed-files/:id',
    { config: FOR_ANYONE, schema: { params: fileParams, querystring: signedFileQuery } },
    async ({ params, query }, reply) => {
      if (!links.opens(params.id, query)) throw new Failure('not_found', REFUSALS.badLink);
      return serveFile(reply, files.folder, await findAttachment(db, params.id), query.variant);
    },
  );
};
