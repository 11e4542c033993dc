import send from '@fastify/send';
import type { FastifyReply } from 'fastify';
import { Failure } from '../http/failure';
import { LABELS, REFUSALS } from './files.text';
import { thumbnailOf, type Folder } from './folder';
import type { AttachmentRow } from './tables';

const MAX_NAME_CHARACTERS = 100;
/** Path separators, what Windows forbids, and invisible marks that can disguise an extension. */
const UNSAFE_IN_NAME = /[\p{C}\\/:*?"<>|%]/gu;

/** Opened in a tab, a file may show itself and do nothing else. */
const POLICY =
  "sandbox; default-src 'none'; img-src 'self'; media-src 'self'; frame-ancestors 'none'";

function dispositionOf({ inline_mime, detail }: AttachmentRow): string {
  if (inline_mime) return 'inline';
  // The end is kept, since it holds the extension.
  const characters = [...(detail ?? '').replace(UNSAFE_IN_NAME, '_')].slice(-MAX_NAME_CHARACTERS);
  const name = characters.join('').replace(/^[.\s]+|[.\s]+$/g, '') || LABELS.file;
  const encoded = encodeURIComponent(name).replace(
    /['()]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${name.replace(/[^\w .-]/g, '_')}"; filename*=UTF-8''${encoded}`;
}

/** Answers with an attachment's file, or with the part of it that was asked for. */
export async function serveFile(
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
