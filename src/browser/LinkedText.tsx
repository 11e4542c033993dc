import { find } from 'linkifyjs';
import type { ReactNode } from 'react';

interface TextPart {
  text: string;
  isLink: boolean;
}

/** linkifyjs takes typographic quotes, dashes and the ellipsis for parts of an address. */
const WORD = /[^\s«»„“”‘’…—–]+/g;
/** It is also slow, so it is shown only the words that may hold a link, and only so much of them. */
const MAX_LINKED_LENGTH = 8_000;

/** Cuts text into plain runs and http(s) links. Joined, the parts are the text again. */
export function splitLinks(text: string): TextPart[] {
  const parts: TextPart[] = [];
  let position = 0;
  let room = MAX_LINKED_LENGTH;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!word.includes('://') || word.length > room) continue;
    room -= word.length;
    for (const { start, end, value } of find(word, 'url')) {
      if (!/^https?:\/\//i.test(value)) continue;
      const before = text.slice(position, index + start);
      parts.push({ text: before, isLink: false }, { text: value, isLink: true });
      position = index + end;
    }
  }
  parts.push({ text: text.slice(position), isLink: false });
  return parts.filter((part) => part.text !== '');
}

/** Someone's text as plain text, except that its http(s) links open in a new tab. */
export function LinkedText({ text }: { text: string }): ReactNode {
  return splitLinks(text).map((part, index) =>
    part.isLink ? (
      <a key={index} href={part.text} target="_blank" rel="noopener noreferrer">
        {part.text}
      </a>
    ) : (
      part.text
    ),
  );
}
