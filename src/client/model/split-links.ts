import { find } from 'linkifyjs';

export interface TextPart {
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
