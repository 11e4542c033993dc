import type { Messenger } from '../messenger';

export interface Piece {
  text: string;
  hasPhoto: boolean;
}

const graphemes = new Intl.Segmenter('ru', { granularity: 'grapheme' });

/** Where a text may be cut, best first: after a paragraph, a line, a sentence, a word. */
const BREAKS = [/\n\s*\n/g, /\n/g, /[.!?…][»")]*[^\S\u00a0]/g, /[^\S\u00a0]/g];

function findCut(text: string, limit: number): number {
  // The space that follows a part is dropped, so it may lie just past the limit.
  const reach = text.slice(0, limit + 1);
  // Whether a place is inside a cluster depends on nothing past the next character.
  const segments = graphemes.segment(text.slice(0, limit + 3));
  const clusterAt = (index: number): number => segments.containing(index)?.index ?? index;

  for (const pattern of BREAKS) {
    const cut = [...reach.matchAll(pattern)]
      .map((match) => match.index + match[0].length)
      // An earlier break is not worth a stub of a part, unless the other choice is to cut a word.
      .filter((index) => index >= limit / 2 || pattern === BREAKS.at(-1))
      .findLast((index) => clusterAt(index) === index);
    if (cut !== undefined) return cut;
  }
  // Only a grapheme that fits no part at all is cut, and then between code points.
  const isInsidePair = (text.codePointAt(limit - 1) ?? 0) > 0xffff;
  return clusterAt(limit) || (isInsidePair ? limit - 1 : limit);
}

/** Parts of at most `limit` UTF-16 code units, in order. Only the space around them is lost. */
export function splitText(text: string, limit: number): string[] {
  const parts: string[] = [];
  for (let rest = text.trim(); rest !== '';) {
    const cut = rest.length > limit ? findCut(rest, limit) : rest.length;
    parts.push(rest.slice(0, cut).trimEnd());
    rest = rest.slice(cut).trimStart();
  }
  return parts;
}

/** The requests that a reply takes. A caption that is too long follows its photo as text. */
export function splitReply({ text, hasPhoto }: Piece, limits: Messenger['limits']): Piece[] {
  const caption = text.trim();
  if (hasPhoto && caption.length <= limits.captionLength) return [{ text: caption, hasPhoto }];
  const texts = splitText(text, limits.textLength).map((part) => ({ text: part, hasPhoto: false }));
  return hasPhoto ? [{ text: '', hasPhoto }, ...texts] : texts;
}
