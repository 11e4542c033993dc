import multipart from '@fastify/multipart';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { WireAttachment } from '../../../contract/attachment';
import { NOT_ATTACHABLE } from '../../../contract/documents';
import { codeOf } from '../../platform/errors';
import { Failure } from '../../platform/http/failure';
import type { FileFacts, ShopJournal, Tx } from '../events';
import { insertAttachment } from './attach';
import { examineDocument } from './documents';
import type { Files } from './files';
import { TooLarge, type Folder } from './folder';
import type { Examined } from './images';
import { LABELS, MAX_FILE_BYTES, REFUSALS } from './limits';
import { toWireAttachment } from './store';

/** Room for the form's boundaries and headers. */
const ENVELOPE_BYTES = 64 * 1024;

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

interface Keeper {
  journal: ShopJournal;
  files: Files;
}

/** Runs in the write, and may refuse the file. `bytes` is what it takes on the disk. */
type UploaderOf = (tx: Tx, file: FileFacts & { bytes: number }) => Promise<Uploader>;

async function keep(
  { facts, ...contents }: Examined,
  { journal, files }: Keeper,
  uploaderOf: UploaderOf,
): Promise<WireAttachment> {
  const fields = { kind: 'image', label: LABELS.photo, state: 'ready', ...facts } as const;
  const { kind, detail, width, height } = fields;
  const offered = {
    kind,
    detail: detail ?? undefined,
    image: width && height ? { width, height } : undefined,
    bytes: contents.bytes.length + (contents.thumbnail?.length ?? 0),
  };
  const row = await files.folder.keep(contents, (file) =>
    journal.write(async (tx) =>
      insertAttachment(tx, { ...fields, file, ...(await uploaderOf(tx, offered)) }),
    ),
  );
  return toWireAttachment(row);
}

/** Keeps a form's photo or document as an unused upload. */
export const takeUpload = (
  request: FastifyRequest,
  keeper: Keeper,
  uploaderOf: UploaderOf,
): Promise<WireAttachment> =>
  receiveFile(request, keeper.files.folder, REFUSALS, async (path, name) => {
    const examined =
      (await examineDocument(path, name)) ??
      (await keeper.files.images.examineImage(path).catch((error: unknown) => {
        const isOther = error instanceof Failure && error.message === REFUSALS.notImage;
        throw isOther ? new Failure('unsupported_media_type', NOT_ATTACHABLE) : error;
      }));
    return keep(examined, keeper, uploaderOf);
  });

/** Likewise for a product's photo, which has no chat. */
export const takePhoto = (request: FastifyRequest, keeper: Keeper): Promise<WireAttachment> =>
  receiveFile(request, keeper.files.folder, REFUSALS, async (path) =>
    keep(await keeper.files.images.examineImage(path), keeper, async () => ({
      upload_chat_id: null,
    })),
  );
