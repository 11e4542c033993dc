// Runs in a worker. What an uploaded file is, by its bytes and never by its name.
import { set_cptable } from '@e965/xlsx';
import { chardet } from 'jschardet';
import { Failure } from '../../platform/http/failure';
import { formatOf } from '../files/format';
import { checkArchive, isArchive } from './archive';
import { KINDS, REFUSALS } from './imports.text';

export type Contents =
  /** An archive among these has passed `checkArchive`. */
  | { kind: 'workbook' | 'docx'; bytes: Buffer }
  | { kind: 'text'; text: string }
  /** `what` is its name in Russian. */
  | { kind: 'other'; what: string };

const ENCODINGS = ['UTF-8', 'windows-1251'];
/** Excel's «Текст Юникод», which begins with a byte-order mark. */
const WIDE_ENCODINGS = ['UTF-16LE', 'UTF-16BE'];
const BOM_BYTE = 0xfe;
const WORKBOOK_PART = /^(xl\/workbook\.|content\.xml$)/i;
const OTHER_FORMATS: [RegExp, string][] = [
  [/^pdf$/, KINDS.pdf],
  [/^rtf$/, KINDS.word],
  [/^(jpg|a?png|webp|gif|avif|heic|tif)$/, KINDS.image],
  [/^(rar|7z|gz|tar)$/, KINDS.archive],
];
/** Text has few control characters, if any. */
const MAX_CONTROL_SHARE = 0.05;

export const notTable = (what: string): Failure =>
  new Failure('unusable_file', REFUSALS.notTable(what));

/** The old Office files are containers, whose streams are named in UTF-16. */
const hasStream = (bytes: Buffer, name: string): boolean => bytes.includes(name, 0, 'utf16le');

function decode(bytes: Buffer): string {
  // It looks only at the beginning, which may be all Latin.
  const telling = bytes.subarray(bytes.findIndex((byte) => byte > 127));
  const includeEncodings = telling[0]! >= BOM_BYTE ? [...ENCODINGS, ...WIDE_ENCODINGS] : ENCODINGS;
  // Plain ASCII matches none of them, and its own fallback, being excluded, would print a warning.
  const { encoding } = chardet.detect(telling, { includeEncodings, noMatchEncoding: 'UTF-8' });
  return new TextDecoder(encoding?.replace('16-', '16') ?? 'utf-8').decode(bytes);
}

/** Refuses a file that is empty, locked, a damaged archive or one that unpacks past the limit. */
export async function contentsOf(bytes: Buffer): Promise<Contents> {
  if (isArchive(bytes)) {
    const names = await checkArchive(bytes);
    if (names.includes('word/document.xml')) return { kind: 'docx', bytes };
    if (names.some((name) => WORKBOOK_PART.test(name))) return { kind: 'workbook', bytes };
    return { kind: 'other', what: KINDS.archive };
  }

  const format = await formatOf(bytes);
  if (format === 'cfb') {
    if (hasStream(bytes, 'EncryptedPackage')) throw new Failure('unusable_file', REFUSALS.locked);
    // Older versions of 1C write windows-1251. The tables are too large to load for every file.
    set_cptable(await import('@e965/xlsx/dist/cpexcel'));
    const isWord = hasStream(bytes, 'WordDocument') && !hasStream(bytes, 'Workbook');
    return isWord ? { kind: 'other', what: KINDS.word } : { kind: 'workbook', bytes };
  }
  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(format));
  if (other) return { kind: 'other', what: other[1] };

  const text = decode(bytes);
  if (text.trim() === '') throw new Failure('unusable_file', REFUSALS.empty);
  const head = text.slice(0, 4_000);
  const controls = head.match(/[^\P{Cc}\s]|\uFFFD/gu)?.length ?? 0;
  if (controls > head.length * MAX_CONTROL_SHARE) {
    throw new Failure('unusable_file', REFUSALS.unreadable);
  }
  return { kind: 'text', text };
}
