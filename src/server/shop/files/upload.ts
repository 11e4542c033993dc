import multipart from '@fastify/multipart';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { WireAttachment } from '../../../contract/attachment';
import { codeOf } from '../../platform/errors';
import { Failure } from '../../platform/http/failure';
import type { ShopJournal, Tx } from '../events';
import { insertAttachment } from './attach';
import type { Files } from './files';
import { TooLarge, type Folder } from './folder';
import { LABELS, MAX_FILE_BYTES, REFUSALS } from './limits';
import { toWireAttachment } from './store';

/** Room for the form's boundaries and headers. */
const ENVELOPE_BYTES = 64 * 1024;

/** A product's photo has no chat. */
export type Uploader = { upload_chat_id: string | null } | { upload_visitor_id: number };

type FormRefusals = Record<'notForm' | 'noFile' | 'tooLarge', string>;

/** Call within a scope of the upload's own: every other route takes JSON alone. */
export async function acceptForms(
  scope: FastifyInstance,
  refusals: FormRefusals = REFUSALS,
): Promise<void> {
  await scope.register(multipart, {
    // One byte more, so that an oversized file is seen to be so rather than cut to fit.
    limits: { fileSize: MAX_FILE_BYTES + 1, files: 1, fields: 8, fieldSize: 1024 },
  });
  scope.addHook('preParsing', async ({ headers }) => {
    if (!/^multipart\/form-data/i.test(headers['content-type'] ?? '')) {
      throw new Failure('unsupported_media_type', refusals.notForm);
    }
    if (Number(headers['content-length']) > MAX_FILE_BYTES + ENVELOPE_BYTES) {
      throw new Failure('body_too_large', refusals.tooLarge);
    }
  });
}

/** Holds a form's one file on disk while `use` runs. */
export async function receiveFile<Result>(
  request: FastifyRequest,
  folder: Folder,
  refusals: FormRefusals,
  use: (path: string, fileName: string) => Promise<Result>,
): Promise<Result> {
  const malformed = new Failure('invalid_request', refusals.noFile);
  let hasArrived = false;
  try {
    const part = await request.file();
    if (part?.fieldname !== 'file') throw malformed;
    return await folder.receive(part.file, (path) => {
      hasArrived = true;
      return use(path, part.filename ?? '');
    });
  } catch (error) {
    if (error instanceof TooLarge) throw new Failure('body_too_large', refusals.tooLarge);
    if (/^(ENOSPC|EDQUOT|EFBIG)$/.test(codeOf(error) ?? '')) throw new Failure('storage_full');
    // Until the file is whole, whatever is not the disk's fault is a broken or abandoned form.
    throw hasArrived || isOfDisk(error) ? error : malformed;
  } finally {
    // A browser reads no reply until it has sent everything.
    request.raw.unpipe().resume();
  }
}

const isOfDisk = (error: unknown): boolean => error instanceof Error && 'syscall' in error;

/** Keeps a form's photo as an unused upload. `uploaderOf` runs in the write, and may refuse it. */
export function takeUpload(
  request: FastifyRequest,
  { journal, files: { folder, images } }: { journal: ShopJournal; files: Files },
  uploaderOf: (tx: Tx, bytes: number) => Promise<Uploader>,
): Promise<WireAttachment> {
  return receiveFile(request, folder, REFUSALS, async (path) => {
    const { facts, ...contents } = await images.examineImage(path);
    const fields = { kind: 'image', label: LABELS.photo, state: 'ready', ...facts } as const;
    const bytes = contents.bytes.length + (contents.thumbnail?.length ?? 0);
    const row = await folder.keep(contents, (file) =>
      journal.write(async (tx) =>
        insertAttachment(tx, { ...fields, file, ...(await uploaderOf(tx, bytes)) }),
      ),
    );
    return toWireAttachment(row);
  });
}
