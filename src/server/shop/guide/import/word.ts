// Reads a Word document as lines, with the headings that its styles and its bold type make.
import mammoth from 'mammoth';
import { Failure } from '../../../platform/http/failure';
import { isQuestion, type Found } from './found';
import { PICTURE, REASONS, REFUSALS } from './import.text';
import { ANSWER_LABEL, MAX_HEADING_LENGTH, RANK, type Line } from './lines';
import { layoutOf, readTable, type Row } from './table';

/** An element of the tree that mammoth hands to `transformDocument`. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  styleName?: string | null;
  numbering?: { level: string; isOrdered: boolean } | null;
  isBold?: boolean;
  isStrikethrough?: boolean;
  fontSize?: number | null;
  href?: string;
  altText?: string;
  colSpan?: number;
}

interface Document extends Element {
  notes: { resolve(reference: Element): { body: Element[] } | null };
}

interface Span {
  text: string;
  isBold?: boolean;
  size?: number | null;
}

interface WordContent extends Found {
  /** All but the tables of questions and answers, which are in `entries`. */
  lines: Line[];
}

const DEFAULT_SIZE = 11;
const MAX_BOLD_HEADING_LENGTH = 100;

async function open(bytes: Uint8Array): Promise<Document> {
  let document: Document | undefined;
  // With nothing left to convert, no picture is unpacked.
  const transformDocument = (read: Document): Element => ({ ...(document = read), children: [] });
  await mammoth
    .convertToHtml(
      { buffer: Buffer.from(bytes) },
      { transformDocument, includeEmbeddedStyleMap: false },
    )
    .catch(() => undefined);
  if (!document) throw new Failure('unusable_file', REFUSALS.damagedWord);
  return document;
}

const textOf = (spans: Span[]): string => spans.map(({ text }) => text).join('');

function styleRank(name: string): number | undefined {
  if (/^(title|название|заголовок)$/i.test(name)) return 0;
  const level = /^(?:heading|заголовок) ?(\d)/i.exec(name)?.[1];
  return level ? Number(level) : undefined;
}

/** The spans of each line of a paragraph. */
function brokenAtLines(spans: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const span of spans) {
    if (span.text === '\n') lines.push([]);
    else lines.at(-1)!.push(span);
  }
  return lines;
}

/** A line in bold is a heading, and so is a bold question that runs into its answer. */
function markBold(line: Line, spans: Span[]): Line[] {
  const plainAt = spans.findIndex(({ text, isBold }) => !isBold && /\p{L}/u.test(text));
  const bold = plainAt < 0 ? line.text : textOf(spans.slice(0, plainAt)).trim();
  if (!/\p{L}/u.test(bold) || ANSWER_LABEL.test(bold)) return [line];
  const rank = RANK.bold - Math.min(spans.find(({ isBold }) => isBold)?.size ?? DEFAULT_SIZE, 72);

  if (isQuestion(bold) && bold.length <= MAX_HEADING_LENGTH) {
    const answer =
      plainAt < 0
        ? ''
        : textOf(spans.slice(plainAt))
            .replace(/^[\s–—-]+/, '')
            .trim();
    return [{ ...line, text: bold, rank }, ...(answer ? [{ row: line.row, text: answer }] : [])];
  }
  // A whole sentence in bold is a warning.
  const isStress = /!$|(\S+ ){3}\S+\.$/.test(bold.slice(-MAX_BOLD_HEADING_LENGTH));
  const isHeading = plainAt < 0 && bold.length <= MAX_BOLD_HEADING_LENGTH && !isStress;
  return [isHeading ? { ...line, rank } : line];
}

export async function readWord(bytes: Uint8Array): Promise<WordContent> {
  const document = await open(bytes);
  const content: WordContent = { lines: [], entries: [], skipped: [] };
  let row = 0;
  let isAfterGap = false;
  /** The number of the last item at each level of the list that is going on. */
  let numbers: number[] = [];

  function spansOf(element: Element, isInNote = false): Span[] {
    const { type, children = [] } = element;
    const within = (): Span[] => children.flatMap((child) => spansOf(child, isInNote));
    switch (type) {
      case 'text':
        return [{ text: element.value ?? '' }];
      case 'tab':
        return [{ text: ' ' }];
      case 'break':
        return [{ text: '\n' }];
      case 'image':
        content.skipped.push({ row, text: PICTURE, reason: REASONS.picture });
        return [];
      case 'noteReference': {
        const body = isInNote ? [] : (document.notes.resolve(element)?.body ?? []);
        const note = body.map((part) => textOf(spansOf(part, true)).trim()).join(' ');
        return note ? [{ text: ` (${note})` }] : [];
      }
      case 'hyperlink': {
        const [spans, address = ''] = [within(), element.href];
        const isShown = textOf(spans).includes(address.replace(/^\w+:(\/\/)?(www\.)?|\/$/g, ''));
        return isShown ? spans : [...spans, { text: ` (${address})` }];
      }
      case 'run': {
        const spans = within();
        if (element.isStrikethrough && textOf(spans).trim()) {
          content.skipped.push({ row, text: textOf(spans), reason: REASONS.struck });
          return [];
        }
        const isBold = element.isBold || /^(strong|строгий)$/i.test(element.styleName ?? '');
        return spans.map(({ text }) => ({ text, isBold, size: element.fontSize }));
      }
      default:
        return type === 'paragraph' ? [...within(), { text: '\n' }] : within();
    }
  }

  function markerOf({ numbering }: Element): string {
    if (!numbering) {
      numbers = [];
      return '';
    }
    const level = Math.min(Number(numbering.level) || 0, 8);
    numbers = [...numbers.slice(0, level + 1)];
    numbers[level] = (numbers[level] ?? 0) + 1;
    return numbering.isOrdered ? `${numbers[level]}. ` : '• ';
  }

  function readParagraph(paragraph: Element): void {
    const style = paragraph.styleName ?? '';
    // The table of contents only repeats the headings.
    if (/^(toc|оглавление) /i.test(style)) return;
    row += 1;
    const lines = brokenAtLines(spansOf(paragraph)).filter((spans) => textOf(spans).trim());
    if (lines.length === 0) {
      row -= 1;
      isAfterGap = true;
      return;
    }
    const marker = markerOf(paragraph);
    lines.forEach((spans, index) => {
      const line = { row, text: textOf(spans).trim(), isAfterGap: isAfterGap && index === 0 };
      const rank =
        index === 0 && line.text.length <= MAX_HEADING_LENGTH ? styleRank(style) : undefined;
      const mayHead = marker !== '• ' || isQuestion(line.text);
      const marked: Line[] =
        rank !== undefined ? [{ ...line, rank }] : mayHead ? markBold(line, spans) : [line];
      if (marked[0]!.rank !== undefined) numbers = [];
      else if (index === 0) marked[0]!.text = marker + line.text;
      content.lines.push(...marked);
    });
    isAfterGap = false;
  }

  function readWordTable({ children: rows = [] }: Element): void {
    // A frame around ordinary text.
    if (rows.every(({ children = [] }) => children.length === 1)) return rows.forEach(readBlock);
    const cellsOf = ({ children = [] }: Element): string[] =>
      children.flatMap((cell) => [
        textOf(spansOf(cell)).trim(),
        ...Array<string>(Math.min(cell.colSpan || 1, 64) - 1).fill(''),
      ]);
    const read = rows.map((tableRow): Row => ({ row: ++row, cells: cellsOf(tableRow) }));
    const table = { title: '', rows: read.filter(({ cells }) => cells.some(Boolean)) };
    const layout = layoutOf(table);
    const named = Object.values(layout.fields);
    if (layout.isSure && layout.columns.every((column) => named.includes(column))) {
      const { entries, skipped } = readTable(table, layout, layout.fields);
      content.entries = content.entries.concat(entries);
      content.skipped = content.skipped.concat(skipped);
      return;
    }
    for (const { row, cells } of table.rows) {
      const text = cells.filter(Boolean).join(' — ').replaceAll('\n', ' ');
      content.lines.push({ row, text, isBody: true });
    }
  }

  function readBlock(element: Element): void {
    if (element.type === 'paragraph') readParagraph(element);
    else if (element.type === 'table') readWordTable(element);
    // A floating picture comes after its paragraph.
    else if (element.type === 'image') spansOf(element);
    else element.children?.forEach(readBlock);
  }

  readBlock(document);
  return content;
}
