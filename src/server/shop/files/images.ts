import { readFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import type Sharp from 'sharp';
import type { AttachmentKind } from '../../../contract/attachment';
import { Failure } from '../../platform/http/failure';
import type { AttachmentRow } from '../schema/tables';
import type { Contents } from './folder';
import { LABELS, MAX_MEGAPIXELS, REFUSALS } from './limits';

export const IMAGE_MIME = 'image/jpeg';

/** Twice this is under the 10,000 pixels that Telegram allows a photo's sides together. */
const MAX_SIDE = 4096;
const THUMBNAIL_SIDE = 640;
const SMALLER_SIDES = [2560, 1920, 1280, 640, 320];
const MAX_PIXELS = MAX_MEGAPIXELS * 1_000_000;
const DECODERS = ['Jpeg', 'Png', 'Webp', 'Nsgif', 'Heif'].map((name) => `VipsForeignLoad${name}`);
const IMAGE_FORMATS = ['jpg', 'png', 'apng', 'webp', 'gif', 'avif'];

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

/** A progressive image is decoded whole, which takes hundreds of megabytes at the limit. */
const inTurn = pLimit(2);

let loading: Promise<typeof Sharp> | undefined;

/** A shop that has had no photo does not pay for the library. */
const loadSharp = (): Promise<typeof Sharp> =>
  (loading ??= import('sharp').then(({ default: sharp }) => {
    // A stranger's bytes must never reach the other decoders, SVG's above all.
    sharp.block({ operation: ['VipsForeignLoad'] });
    sharp.unblock({ operation: DECODERS });
    sharp.cache(false);
    return sharp;
  }));

export interface Image {
  bytes: Buffer;
  thumbnail: Buffer;
  width: number;
  height: number;
}

/** Only pixels survive: sharp writes no metadata unless it is asked to. */
const encode = (sharp: typeof Sharp, input: string | Buffer, side: number) =>
  // Phones write slightly wrong JPEGs, which the default, `warning`, would refuse.
  sharp(input, { autoOrient: true, limitInputPixels: MAX_PIXELS, failOn: 'error' })
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality: 85 })
    .toBuffer({ resolveWithObject: true });

/** The usual extension of what the bytes are, whatever their sender calls them. */
async function formatOf(bytes: Buffer): Promise<string> {
  const { fileTypeFromBuffer } = await import('file-type');
  return (await fileTypeFromBuffer(bytes))?.ext ?? '';
}

async function whyUnreadable(bytes: Buffer): Promise<string> {
  const format = await formatOf(bytes);
  if (IMAGE_FORMATS.includes(format)) return REFUSALS.damaged;
  if (format === 'heic') return REFUSALS.heic;
  return bytes.subarray(0, 1024).includes('<svg') ? REFUSALS.svg : REFUSALS.notImage;
}

/** Encodes a file anew, upright. Rejects with a `Failure` if it is no image that we take. */
export async function readImage(path: string): Promise<Image> {
  const sharp = await loadSharp();
  const refuse = async (): Promise<never> => {
    throw new Failure('unsupported_media_type', await whyUnreadable(await readFile(path)));
  };

  // The header alone is read out of turn, so that a refusal waits for no other image.
  const header = await sharp(path, { limitInputPixels: false }).metadata().catch(refuse);
  if (header.compression === 'hevc') throw new Failure('unsupported_media_type', REFUSALS.heic);
  if (header.width * header.height > MAX_PIXELS) {
    throw new Failure('body_too_large', REFUSALS.tooManyPixels);
  }

  return inTurn(async () => {
    const { data: bytes, info } = await encode(sharp, path, MAX_SIDE).catch(refuse);
    const { data: thumbnail } = await encode(sharp, bytes, THUMBNAIL_SIDE);
    return { bytes, thumbnail, width: info.width, height: info.height };
  });
}

/** One of our own images, scaled down as little as will fit it; null if nothing does. */
export async function fitImage(bytes: Buffer, maxBytes: number): Promise<Buffer | null> {
  if (bytes.length <= maxBytes) return bytes;
  const sharp = await loadSharp();
  for (const side of SMALLER_SIDES) {
    const { data } = await inTurn(() => encode(sharp, bytes, side));
    if (data.length <= maxBytes) return data;
  }
  return null;
}

/** What to keep of a received file, and what its row is to say of it. */
export interface Examined extends Contents {
  facts: Partial<
    Pick<AttachmentRow, 'kind' | 'label' | 'inline_mime' | 'size' | 'width' | 'height'>
  >;
}

/** Rejects with a `Failure` if the file is no image that we take. */
export async function examineImage(path: string): Promise<Examined> {
  const { bytes, thumbnail, width, height } = await readImage(path);
  return {
    bytes,
    thumbnail,
    facts: { inline_mime: IMAGE_MIME, size: bytes.length, width, height },
  };
}

/** Believes a messenger about a file's kind only as far as its bytes agree. */
export async function examine(path: string, kind: AttachmentKind): Promise<Examined> {
  if (kind === 'image') {
    try {
      return await examineImage(path);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const { bytes, facts } = await examine(path, 'file');
      return { bytes, facts: { ...facts, kind: 'file', label: LABELS.file } };
    }
  }
  const bytes = await readFile(path);
  const mime = kind === 'voice' ? (AUDIO_TYPES[await formatOf(bytes)] ?? null) : null;
  return { bytes, facts: { inline_mime: mime, size: bytes.length } };
}
