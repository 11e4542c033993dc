// Finds the headings and questions that people mark by typing alone.
import { isQuestion } from './found';

/** A heading of a lower rank holds those of a higher one. Word's own levels come first. */
export const RANK = { styled: 9, bold: 100, capitals: 200, short: 300, question: 400 };
export const MAX_HEADING_LENGTH = 250;
const MAX_SHORT_LENGTH = 60;

export interface Line {
  row: number;
  text: string;
  /** Set on a heading. */
  rank?: number;
  /** An empty line stands before it. */
  isAfterGap?: boolean;
  /** A table's row or an answer, which heads nothing however it reads. */
  isBody?: boolean;
}

const BULLET = /^[-–—•·*▪●✓✔]\s/u;
const NUMBER = /^\d{1,4}(\.\d{1,3}){0,3}[.)](?!\d)\s*|^\d{1,3}(\.\d{1,3}){1,3}\s+/;
const QUESTION_LABEL = /^(?:вопрос(?: ?№? ?\d{1,4})? ?[:.]|[вq] ?:)\s*/i;
export const ANSWER_LABEL = /^(?:ответ(?: ?№? ?\d{1,4})? ?[:.]|[оaа] ?:)\s*/i;
const RUN_IN_QUESTION = /^([^.!?]{3,200}\?)\s+(?:[-–—]\s+)?(\S.*)$/s;

/** A heading without its numbering, label and closing colon. */
export const titleOf = (heading: string): string =>
  heading
    .replace(BULLET, '')
    .replace(NUMBER, '')
    .replace(QUESTION_LABEL, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?: ?$/, '')
    .trim() || heading;

/** A text's lines that are not empty, with Markdown's headings marked. */
export function linesOf(text: string): Line[] {
  const all = text.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => line.trim());
  return all.flatMap((text, index) => {
    // A rule drawn with dashes parts entries as an empty line does.
    const isGap = (line = ''): boolean => /^([-=_*]{3,})?$/.test(line);
    if (isGap(text)) return [];
    const line = { row: index + 1, text, isAfterGap: index > 0 && isGap(all[index - 1]) };
    const [, hashes, title] = /^(#{1,6}) +(.+)/.exec(text) ?? [];
    if (hashes && title) return { ...line, text: title.replaceAll('**', ''), rank: hashes.length };
    const bold = /^\*\*([^*]{1,250})\*\*:?$/.exec(text)?.[1];
    return bold ? { ...line, text: bold, rank: RANK.bold } : line;
  });
}

const isOpen = ({ rank, isBody }: Line): boolean => rank === undefined && !isBody;
const isLabelled = (line: Line): boolean =>
  isOpen(line) && QUESTION_LABEL.test(line.text.replace(NUMBER, ''));

/** «Вопрос: … Ответ: …», on one line or two. */
function markLabelled(line: Line): Line[] {
  if (!isLabelled(line)) return [line];
  const at = line.text.search(/\sответ ?:/i);
  const question = { ...line, rank: RANK.question };
  if (at < 0) return [question];
  const answer = { row: line.row, text: line.text.slice(at + 1) };
  return [{ ...question, text: line.text.slice(0, at) }, answer];
}

/** «Есть доставка? Да, по городу.» */
function markRunIn(line: Line): Line[] {
  const [, question, answer] =
    (isOpen(line) && RUN_IN_QUESTION.exec(line.text.replace(NUMBER, ''))) || [];
  if (!question || !answer || isQuestion(answer)) return [line];
  return [
    { ...line, text: question, rank: RANK.question },
    { row: line.row, text: answer, isBody: true },
  ];
}

function markQuestions(lines: Line[], hasGaps: boolean): Line[] {
  if (lines.some(isLabelled)) return lines.flatMap(markLabelled);
  // Whoever made one question a heading made them all so, and the rest are part of an answer.
  if (lines.some(({ rank, text }) => rank !== undefined && isQuestion(text))) return lines;

  const runIn = lines.flatMap(markRunIn);
  const hasRunIns = (runIn.length - lines.length) * 3 >= lines.filter(isOpen).length;
  return (hasRunIns ? runIn : lines).map((line, index, all) => {
    const { text, isAfterGap } = line;
    if (!isOpen(line) || !isQuestion(text) || text.length > MAX_HEADING_LENGTH) return line;
    // «Привезём завтра. Вам удобно?» is an answer.
    const before = all[index - 1];
    if (before && !isAfterGap && isQuestion(before.text) && /[.!] /.test(titleOf(text)))
      return line;
    const next = all[index + 1];
    const endsBlock = !next || next.rank !== undefined || next.isAfterGap;
    const opensBlock = !before || isAfterGap;
    return endsBlock && !opensBlock && (hasGaps || next?.rank !== undefined)
      ? line
      : { ...line, rank: RANK.question };
  });
}

/** In a text with no marks, a heading is a short line that is no sentence and introduces some. */
function markShortLines(lines: Line[], hasGaps: boolean): Line[] {
  const mayHead = (line: Line): boolean =>
    isOpen(line) &&
    line.text.length <= MAX_SHORT_LENGTH &&
    !BULLET.test(line.text) &&
    /^[^\p{L}\d]*\p{Lu}[^:]*(?<![.,;!…])$/u.test(titleOf(line.text)) &&
    !/\d\s?(₽|руб|р\.?$)|\d:\d|[-–—] \d/.test(line.text);

  const marked: Line[] = [];
  lines.forEach((line, index) => {
    const [before, next] = [marked.at(-1), lines[index + 1]];
    function rankOf(): number | undefined {
      if (!next || !mayHead(line) || before?.rank === RANK.question) return undefined;
      if (before?.text.endsWith(':') && !line.isAfterGap) return undefined;
      if (!/\p{Ll}/u.test(line.text)) return RANK.capitals;
      // «Улица Ленина, 5» between «Адрес» and «Оплата» is a text.
      const isUnderHeading = before?.rank !== undefined;
      if (isUnderHeading && mayHead(next)) return undefined;
      const standsOut = hasGaps
        ? !before || line.isAfterGap || (before.rank === RANK.capitals && !next.isAfterGap)
        : !mayHead(next) && !(index > 1 && mayHead(lines[index - 1]!));
      return standsOut ? RANK.short : undefined;
    }
    marked.push({ ...line, rank: line.rank ?? rankOf() });
  });
  return marked;
}

export function withHeadings(lines: Line[]): Line[] {
  const hasGaps = lines.slice(2).some(({ isAfterGap }) => isAfterGap);
  // The first line may be the title of a text that marks nothing else.
  const isMarked = lines.slice(1).some(({ rank }) => rank !== undefined);
  const withQuestions = markQuestions(lines, hasGaps);
  return isMarked ? withQuestions : markShortLines(withQuestions, hasGaps);
}
