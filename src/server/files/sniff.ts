import { open } from 'node:fs/promises';

const HEAD_BYTES = 1024;

/** A file's first bytes, one character each. */
export async function headOf(path: string): Promise<string> {
  const handle = await open(path);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return buffer.toString('latin1', 0, bytesRead);
  } finally {
    await handle.close();
  }
}

const AUDIO: [RegExp, string][] = [
  [/^OggS.{23,280}?(OpusHead|vorbis)/s, 'audio/ogg'],
  [/^(ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/, 'audio/mpeg'],
  [/^\xff[\xf1\xf9]/, 'audio/aac'],
  [/^.{4}ftyp(M4A |mp42|isom)/s, 'audio/mp4'],
  [/^RIFF.{4}WAVE/s, 'audio/wav'],
  [/^fLaC/, 'audio/flac'],
];

export const audioTypeOf = (head: string): string | null =>
  AUDIO.find(([signature]) => signature.test(head))?.[1] ?? null;

export const isHeic = (head: string): boolean => /^.{4}ftyp(he[iv][cxms]|m[is]f1)/s.test(head);

export const isSvg = (head: string): boolean => /<svg[\s>]/i.test(head);

export const claimsToBeImage = (head: string): boolean =>
  /^(\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP|.{4}ftypavi[fs])/s.test(head);
