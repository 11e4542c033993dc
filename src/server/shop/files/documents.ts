// A document is kept byte for byte and never opened, so only its first bytes are judged.
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { documentFormatOf, type DocumentFormat } from '../../../contract/documents';
import { Failure } from '../../platform/http/failure';
import { formatOf } from './format';
import type { Examined } from './images';
import { LABELS, REFUSALS } from './limits';

const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** `container` is what else the first bytes may be taken for; plain text is taken for nothing. */
const TYPES: Record<DocumentFormat, { mime: string; container?: string }> = {
  pdf: { mime: 'application/pdf' },
  doc: { mime: 'application/msword', container: 'cfb' },
  xls: { mime: 'application/vnd.ms-excel', container: 'cfb' },
  ppt: { mime: 'application/vnd.ms-powerpoint', container: 'cfb' },
  docx: { mime: `${OFFICE}.wordprocessingml.document`, container: 'zip' },
  xlsx: { mime: `${OFFICE}.spreadsheetml.sheet`, container: 'zip' },
  pptx: { mime: `${OFFICE}.presentationml.presentation`, container: 'zip' },
  odt: { mime: 'application/vnd.oasis.opendocument.text', container: 'zip' },
  ods: { mime: 'application/vnd.oasis.opendocument.spreadsheet', container: 'zip' },
  rtf: { mime: 'application/rtf' },
  txt: { mime: 'text/plain', container: '' },
  csv: { mime: 'text/csv', container: '' },
  zip: { mime: 'application/zip' },
};

const SNIFFED_BYTES = 4_100;
const MAX_NAME_CHARACTERS = 100;
/** Separators of paths and headers, what Windows forbids, and marks that can disguise an extension. */
const UNSAFE_IN_NAME = /[\p{C}\\/:;*?"<>|%]/gu;

export function safeName(name: string): string {
  // The end is kept, since it holds the extension.
  const characters = [...name.replace(UNSAFE_IN_NAME, '_')].slice(-MAX_NAME_CHARACTERS);
  return characters.join('').replace(/^[.\s]+|[.\s]+$/g, '') || LABELS.file;
}

export function mimeOf(name: string): string {
  const format = documentFormatOf(name);
  return format ? TYPES[format].mime : 'application/octet-stream';
}

/** Null if the file does not claim to be a document. A `Failure` if its bytes belie the claim. */
export async function examineDocument(path: string, fileName: string): Promise<Examined | null> {
  const head = await buffer(createReadStream(path, { end: SNIFFED_BYTES }));
  const found = await formatOf(head);
  const given = safeName(fileName);
  // A phone's share sheet may give a PDF no extension.
  const name = found === 'pdf' && documentFormatOf(given) !== 'pdf' ? `${given}.pdf` : given;
  const format = documentFormatOf(name);
  if (!format) return null;
  if (head.length === 0) throw new Failure('unsupported_media_type', REFUSALS.emptyDocument);
  if (found !== format && found !== TYPES[format].container) {
    throw new Failure('unsupported_media_type', REFUSALS.notAsNamed(format));
  }
  const bytes = await readFile(path);
  return { bytes, facts: { kind: 'file', label: LABELS.file, detail: name, size: bytes.length } };
}
