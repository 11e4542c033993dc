import type { FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wireAttachment } from '../../../contract/attachment';
import type { Db } from '../../db/tables';
import { REFUSALS } from '../../files/files.text';
import type { Folder } from '../../files/folder';
import { MAX_VISITOR_UPLOADS_A_DAY } from '../../files/limits';
import type { Links } from '../../files/links';
import { countRecentUploads } from '../../files/store';
import { acceptForms, takeUpload, type Uploader } from '../../files/upload';
import { Failure } from '../../http/failure';
import type { Journal, Tx } from '../../live/journal';
import { uploadsLimit } from './limits';
import { identifyVisitor, visitorOf } from './visitor';

interface Options {
  db: Db;
  journal: Journal;
  folder: Folder;
  links: Links;
}

async function admit(tx: Tx, request: FastifyRequest): Promise<Uploader> {
  // The visitor may have been erased while the photo was on its way.
  await identifyVisitor(tx.db, request);
  const visitorId = Number(visitorOf(request).customerId);
  if ((await countRecentUploads(tx.db, visitorId, tx.now)) >= MAX_VISITOR_UPLOADS_A_DAY) {
    throw new Failure('rate_limited', REFUSALS.tooMany);
  }
  return { upload_visitor_id: visitorId };
}

export const siteUploadRoute: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, links } = options;
  await acceptForms(app);

  app.post(
    '/uploads',
    {
      config: {
        isPublic: true,
        rateLimit: { ...uploadsLimit, keyGenerator: (request) => visitorOf(request).customerId },
      },
      onRequest: (request) => identifyVisitor(db, request),
      schema: { response: { 200: wireAttachment } },
    },
    async (request) => links.sign(await takeUpload(request, options, (tx) => admit(tx, request))),
  );
};
