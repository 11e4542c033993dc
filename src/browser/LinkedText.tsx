import { find } from 'linkifyjs';
import type { ReactNode } from 'react';

interface TextPart {
  text: string;
  isLink: boolean;
}

/** linkifyjs takes typographic quotes, dashes and the ellipsis for parts of an address. */
const TYPOGRAPHY = /[«»„“”‘’…—–]/g;

/** Cuts text into plain runs and http(s) links. Joined, the parts are the text again. */
export function splitLinks(text: string): TextPart[] {
  const parts: TextPart[] = [];
  let position = 0;
  for (const { start, end, value } of find(text.replace(TYPOGRAPHY, ' '), 'url')) {
    if (!/^https?:\/\//i.test(value)) continue;
    parts.push({ text: text.slice(position, start), isLink: false }, { text: value, isLink: true });
    position = end;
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
