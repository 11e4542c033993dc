import type { ReactNode } from 'react';
import { splitLinks } from '../model/split-links';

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
