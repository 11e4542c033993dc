import { readFile } from 'node:fs/promises';
import type { AttachmentKind } from '../../contract/attachment';
import { Failure } from '../http/failure';
import { LABELS } from './files.text';
import type { Contents } from './folder';
import { IMAGE_MIME, readImage } from './images';
import { audioTypeOf, headOf } from './sniff';
import type { AttachmentRow } from './tables';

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
  const mime = kind === 'voice' ? audioTypeOf(await headOf(path)) : null;
  return { bytes, facts: { inline_mime: mime, size: bytes.length } };
}
