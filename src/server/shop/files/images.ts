import { readFile } from 'node:fs/promises';
import { Failure } from '../../platform/http/failure';
import type { StartWorker } from '../../platform/worker';
import { ProcessDied } from '../../platform/worker-process';
import type { AttachmentRow } from '../schema/tables';
import type { PictureTasks } from './decoding';
import type { Contents } from './folder';
import { formatOf } from './format';
import { LABELS, REFUSALS } from './limits';

export const IMAGE_MIME = 'image/jpeg';

const DEADLINE = { deadlineMs: 30_000 };

/** What a browser can play as a voice note. */
const AUDIO_TYPES: Record<string, string> = {
  opus: 'audio/ogg',
  ogg: 'audio/ogg',
  mp3: 'audio/mpeg',
  aac: 'audio/aac',
  m4a: 'audio/mp4',
  mp4: 'audio/mp4',
  wav: 'audio/wav',
  flac: 'audio/flac',
};

const VIDEO_TYPES: Record<string, string> = {
  mp4: 'video/mp4',
  m4v: 'video/mp4',
  mov: 'video/quicktime',
  webm: 'video/webm',
};

/** What a messenger says of a file. `detail` is its name. */
type Claim = Pick<AttachmentRow, 'kind' | 'label' | 'detail'>;

/** What to keep of a received file, and what its row is to say of it. */
export interface Examined extends Contents {
  facts: Partial<
    Pick<AttachmentRow, 'kind' | 'label' | 'detail' | 'inline_mime' | 'size' | 'width' | 'height'>
  >;
}

export interface Images {
  /** Rejects with a `Failure` if the file is no image that we take. */
  examineImage: (path: string) => Promise<Examined>;
  /** Believes a messenger about a file's kind only as far as its bytes agree. */
  examine: (path: string, claim: Claim) => Promise<Examined>;
  fit: (bytes: Buffer, maxBytes: number) => Promise<Buffer | null>;
}

/** Pictures are decoded one at a time, in a process that a shop without photos never starts. */
export function createImages(startWorker: StartWorker): Images {
  const limits = { idleMs: 10_000, heapMb: 64, isProcess: true };
  const worker = startWorker<PictureTasks>('pictures', null, limits);

  async function examineImage(path: string): Promise<Examined> {
    const image = await worker.run('read', path, DEADLINE).catch((error: unknown) => {
      throw error instanceof ProcessDied
        ? new Failure('body_too_large', REFUSALS.tooCostly)
        : error;
    });
    if ('code' in image) throw new Failure(image.code, image.message);
    const { bytes, thumbnail, width, height } = image;
    return {
      bytes,
      thumbnail,
      facts: { inline_mime: IMAGE_MIME, size: bytes.length, width, height },
    };
  }

  async function examine(path: string, { kind, label, detail }: Claim): Promise<Examined> {
    const bytes = await readFile(path);
    const format = await formatOf(bytes);
    // Few browsers open a HEIC, and an iPhone sends one as a file to keep its quality.
    if (kind === 'image' || format === 'heic') {
      try {
        const image = await examineImage(path);
        const asPhoto = kind !== 'image' && { label: LABELS.photo, detail: null };
        return { ...image, facts: { ...image.facts, kind: 'image', ...asPhoto } };
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
    }
    const size = bytes.length;
    if (kind === 'voice')
      return { bytes, facts: { inline_mime: AUDIO_TYPES[format] ?? null, size } };
    // A name is what a download is saved under, and a video note has none.
    const name = detail ?? (format ? `${label}.${format}` : null);
    const facts = {
      kind: 'file',
      detail: name,
      inline_mime: VIDEO_TYPES[format] ?? null,
      size,
    } as const;
    return { bytes, facts: { ...facts, label: kind === 'image' ? LABELS.file : label } };
  }

  return {
    examineImage,
    examine,
    fit: async (bytes, maxBytes) =>
      bytes.length <= maxBytes ? bytes : worker.run('fit', { bytes, maxBytes }, DEADLINE),
  };
}
