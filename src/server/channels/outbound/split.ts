import type { WireMessage } from '../../../contract/message';
import type { Button, Messenger } from '../messenger';
import { presentChoices } from './buttons';

export interface Piece {
  text: string;
  attachmentIds: string[];
  buttons?: Button[];
}

interface Reply extends Pick<WireMessage, 'content' | 'attachments' | 'choices'> {
  hasOldButtons: boolean;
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

/** Neighbouring photos share a message as far as they may, and a document is always alone. */
function groupFiles(attachments: Reply['attachments'], albumSize: number): string[][] {
  const groups: string[][] = [];
  let album: string[] | undefined;
  for (const { id, kind } of attachments) {
    if (kind === 'image' && album && album.length < albumSize) {
      album.push(id);
    } else {
      groups.push([id]);
      album = kind === 'image' ? groups.at(-1) : undefined;
    }
  }
  return groups;
}

/**
 * The requests that a reply takes. Its text is the caption of the last files if it can be, and
 * otherwise follows them. The buttons come with the last piece.
 */
export function splitReply(reply: Reply, limits: Messenger['limits']): Piece[] {
  const choices = [...new Set(reply.choices)];
  const { text, buttons } = presentChoices(reply.content.trim(), choices, limits.buttons);
  const hasButtons = buttons.length > 0;
  const groups = groupFiles(reply.attachments, limits.albumSize);

  const isAlbum = (groups.at(-1)?.length ?? 0) > 1;
  const suitsButtons = hasButtons
    ? limits.buttons.fitPhoto && !isAlbum
    : !(reply.hasOldButtons && isAlbum && limits.buttons.outlastAlbum);
  const isCaption = groups.length > 0 && text.length <= limits.captionLength && suitsButtons;
  const textLength = hasButtons ? limits.buttons.textLength : limits.textLength;
  const pieces: Piece[] = [
    ...groups.map((attachmentIds) => ({ text: '', attachmentIds })),
    ...splitText(isCaption ? '' : text, textLength).map((part) => ({
      text: part,
      attachmentIds: [],
    })),
  ];
  const ending = { ...(isCaption && { text }), ...(hasButtons && { buttons }) };
  return pieces.map((piece) => (piece === pieces.at(-1) ? { ...piece, ...ending } : piece));
}
