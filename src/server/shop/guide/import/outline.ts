// Cuts a text's lines into entries.
import type { GuideSplit } from '../../../../contract/guide-import';
import { MAX_LABEL_LENGTH } from '../../../../contract/limits';
import { isQuestion, type Found } from './found';
import { REASONS } from './import.text';
import { ANSWER_LABEL, RANK, titleOf, type Line } from './lines';

const MAX_MADE_TITLE_LENGTH = 80;

const textOf = (lines: Line[]): string =>
  lines
    .map(({ text, isAfterGap }, index) => (isAfterGap && index > 0 ? `\n${text}` : text))
    .join('\n');

/** Each group begins at a line that passes the test, the first one at any. */
function groupsOf(lines: Line[], opens: (line: Line) => unknown): [Line, ...Line[]][] {
  const groups: [Line, ...Line[]][] = [];
  for (const line of lines) {
    if (groups.length === 0 || opens(line)) groups.push([line]);
    else groups.at(-1)!.push(line);
  }
  return groups;
}

/** A question stands under a heading that is set in the same way. */
const depthOf = ({ rank = Infinity, text }: Line): number => rank + (isQuestion(text) ? 0.5 : 0);

function byHeadings(lines: Line[]): Found {
  const found: Found = { entries: [], skipped: [] };
  const groups = groupsOf(lines, ({ rank }) => rank !== undefined);
  const [first, ...others] = groups.map(([head]) => head).filter(({ rank }) => rank !== undefined);
  const title = first && others.every((head) => depthOf(head) > depthOf(first)) ? first : null;
  let sections: Line[] = [];

  groups.forEach(([head, ...body], index) => {
    const { row } = head;
    if (head.rank === undefined) {
      found.skipped.push({ row, text: textOf([head, ...body]), reason: REASONS.beforeHeadings });
      return;
    }
    sections = sections.filter((section) => depthOf(section) < depthOf(head));
    const above = sections.at(-1);
    const name = titleOf(head.text);
    const next = groups[index + 1]?.[0];
    // Where levels are only guessed, a heading with a text of its own may be a mere neighbour.
    const isSection =
      (body.length === 0 || head.rank <= RANK.styled) &&
      head !== title &&
      !isQuestion(name) &&
      name.length <= MAX_LABEL_LENGTH &&
      next !== undefined &&
      depthOf(next) > depthOf(head);
    if (isSection) sections.push(head);

    const text = textOf(body).replace(ANSWER_LABEL, '').trim();
    if (text) {
      found.entries.push({ row, title: name, text, section: above && titleOf(above.text) });
    } else if (!isSection) {
      const empty = head === first ? REASONS.documentTitle : REASONS.noText;
      found.skipped.push({ row, text: name, reason: isQuestion(name) ? REASONS.noAnswer : empty });
    }
  });
  return found;
}

/** A text with no heading is named by its opening words, and keeps them. */
function untitled(lines: [Line, ...Line[]]): Found['entries'][number] {
  const opening = titleOf(lines[0].text.slice(0, MAX_MADE_TITLE_LENGTH * 2));
  const clause = opening.split(/(?<=\p{L}{4})[.:!](?: |$)|(?<=\?) /u)[0]!;
  const title =
    clause.length <= MAX_MADE_TITLE_LENGTH
      ? clause
      : `${clause.slice(0, MAX_MADE_TITLE_LENGTH).replace(/ \S*$/, '')}…`;
  return { row: lines[0].row, title, text: textOf(lines) };
}

export function splitLines(lines: Line[], split: GuideSplit): Found {
  if (split === 'headings') return byHeadings(lines);
  const hasGaps = lines.slice(1).some(({ isAfterGap }) => isAfterGap);
  const opens = ({ isAfterGap }: Line) => split === 'paragraphs' && (isAfterGap || !hasGaps);
  return { entries: groupsOf(lines, opens).map(untitled), skipped: [] };
}
