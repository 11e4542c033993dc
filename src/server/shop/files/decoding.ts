// Runs in the pictures' worker. Only this file loads sharp.
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import sharp, { type Metadata, type OutputInfo, type Raw } from 'sharp';
import { Failure, type FailureCode } from '../../platform/http/failure';
import { formatOf } from './format';
import { MAX_DECODING_BYTES, MAX_MEGAPIXELS, MAX_STORED_IMAGE_BYTES, REFUSALS } from './limits';

/** Twice this is under the 10,000 pixels that Telegram allows a photo's sides together. */
const MAX_SIDE = 4096;
/** For a picture whose decoding leaves no memory for a full-sized result. */
const LEAN_SIDE = 2048;
const THUMBNAIL_SIDE = 640;
const SMALLER_SIDES = [2560, 1920, 1280, 640, 320];
const MAX_PIXELS = MAX_MEGAPIXELS * 1_000_000;
const DECODERS = ['Jpeg', 'Png', 'Webp', 'Nsgif', 'Heif'].map((name) => `VipsForeignLoad${name}`);
const IMAGE_FORMATS = ['jpg', 'png', 'apng', 'webp', 'gif', 'avif', 'heic'];
/** Room for a phone's 12 megapixels. The decoder holds 14 bytes for each, as measured. */
const MAX_HEIC_MEGAPIXELS = 13;

/** How many rows of a PNG the scaling holds, as measured. */
const PNG_ROWS_HELD = 1_500;
const SNIFFED_BYTES = 4_100;

export interface Image {
  bytes: Buffer;
  thumbnail: Buffer;
  width: number;
  height: number;
}

interface Encoded {
  data: Buffer;
  info: OutputInfo;
}

/** Only pixels survive: sharp writes no metadata unless it is asked to. */
const encode = (
  input: string | Buffer | Uint8ClampedArray,
  side: number,
  raw?: Raw,
): Promise<Encoded> =>
  // Phones write slightly wrong JPEGs, which the default, `warning`, would refuse.
  sharp(input, { raw, autoOrient: true, limitInputPixels: MAX_PIXELS, failOn: 'error' })
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    // Optimising would hold the whole result uncompressed, to save a few per cent.
    .jpeg({ quality: 85, optimiseCoding: false })
    .toBuffer({ resolveWithObject: true });

const headOf = (path: string): Promise<Buffer> =>
  buffer(createReadStream(path, { end: SNIFFED_BYTES }));

async function refuseUnreadable(path: string): Promise<never> {
  const head = await headOf(path);
  const format = await formatOf(head);
  let reason = head.includes('<svg') ? REFUSALS.svg : REFUSALS.notImage;
  if (IMAGE_FORMATS.includes(format)) reason = REFUSALS.damaged;
  throw new Failure('unsupported_media_type', reason);
}

/** Only a plain JPEG or PNG is read row by row. Any other is held whole, at this cost a pixel. */
function wholeCostOf(header: Metadata): { bytes: number; kind: string } {
  const { format, isProgressive, channels, depth, chromaSubsampling } = header;
  const sample = depth === 'uchar' ? 1 : 2;
  switch (format) {
    case 'jpeg': {
      const samples = chromaSubsampling === '4:2:0' ? 1.5 : channels;
      return { bytes: isProgressive ? 2 * samples : 0, kind: 'прогрессивный JPEG' };
    }
    case 'png':
      return { bytes: isProgressive ? channels * sample : 0, kind: 'чересстрочный PNG' };
    case 'heif':
      return { bytes: channels === 3 && sample === 1 ? 16 : 32, kind: 'AVIF' };
    default:
      return { bytes: 5, kind: format === 'gif' ? 'GIF' : 'WebP' };
  }
}

/** The longest side to keep. Throws a `Failure` if decoding would take too much memory. */
function sideFor(header: Metadata): number {
  const { format, width, height, depth } = header;
  if (width * height > MAX_PIXELS) throw new Failure('body_too_large', REFUSALS.tooManyPixels);

  const { bytes, kind } = wholeCostOf(header);
  const whole = width * height * bytes;
  if (whole > MAX_DECODING_BYTES) {
    const megapixels = Math.floor(MAX_DECODING_BYTES / bytes / 1_000_000);
    throw new Failure('body_too_large', REFUSALS.tooHeavy(kind, megapixels));
  }
  if (format !== 'png') return whole > MAX_DECODING_BYTES / 2 ? LEAN_SIDE : MAX_SIDE;

  const rows = width * Math.min(height, PNG_ROWS_HELD) * (depth === 'uchar' ? 4 : 8);
  if (whole + rows > MAX_DECODING_BYTES) throw new Failure('body_too_large', REFUSALS.largePng);
  return MAX_SIDE;
}

async function shrink(bytes: Buffer, maxBytes: number): Promise<Encoded | null> {
  for (const side of SMALLER_SIDES) {
    const smaller = await encode(bytes, side);
    if (smaller.data.length <= maxBytes) return smaller;
  }
  return null;
}

/** What `heic-decode` gives, and its types leave out. */
type HeicImages = {
  width: number;
  height: number;
  decode(): Promise<{ data: Uint8ClampedArray }>;
}[] & { dispose(): void };

/** sharp is built without HEVC. This decoder turns the picture upright itself. */
async function encodeHeic(path: string): Promise<Encoded> {
  const { default: heic } = await import('heic-decode');
  const images = (await heic.all({ buffer: await readFile(path) })) as unknown as HeicImages;
  try {
    const image = images[0]!;
    const { width, height } = image;
    if (width * height > MAX_HEIC_MEGAPIXELS * 1_000_000) {
      throw new Failure('body_too_large', REFUSALS.tooHeavy('HEIC', MAX_HEIC_MEGAPIXELS));
    }
    return await encode((await image.decode()).data, MAX_SIDE, { width, height, channels: 4 });
  } finally {
    images.dispose();
  }
}

async function encodeWhole(path: string): Promise<Encoded> {
  const header = await sharp(path, { limitInputPixels: false })
    .metadata()
    .catch(() => undefined);
  if (header && header.compression !== 'hevc') return encode(path, sideFor(header));
  const isHeic = header ?? (await formatOf(await headOf(path))) === 'heic';
  return isHeic ? encodeHeic(path) : refuseUnreadable(path);
}

async function readImage(path: string): Promise<Image> {
  const whole = await encodeWhole(path).catch((error: unknown) => {
    if (error instanceof Failure) throw error;
    return refuseUnreadable(path);
  });
  const isSmall = whole.data.length <= MAX_STORED_IMAGE_BYTES;
  // Even noise fits at one of the smaller sides.
  const { data, info } = isSmall ? whole : (await shrink(whole.data, MAX_STORED_IMAGE_BYTES))!;
  const { data: thumbnail } = await encode(data, THUMBNAIL_SIDE);
  return { bytes: data, thumbnail, width: info.width, height: info.height };
}

export interface PictureTasks {
  /** Encodes a file anew, upright. A refusal is returned, as a `Failure` would not survive the way. */
  read(path: string): Promise<Image | { code: FailureCode; message: string }>;
  /** One of our own images, scaled down as little as will fit it; null if nothing does. */
  fit(input: { bytes: Buffer; maxBytes: number }): Promise<Buffer | null>;
}

export function pictureTasks(): PictureTasks {
  // A stranger's bytes must never reach the other decoders, SVG's above all.
  sharp.block({ operation: ['VipsForeignLoad'] });
  sharp.unblock({ operation: DECODERS });
  sharp.cache(false);
  // Each further thread would hold rows of its own.
  sharp.concurrency(1);
  return {
    read: (path) =>
      readImage(path).catch((error: unknown) => {
        if (error instanceof Failure) return { code: error.code, message: error.message };
        throw error;
      }),
    fit: async ({ bytes, maxBytes }) => (await shrink(bytes, maxBytes))?.data ?? null,
  };
}
