import { toRussianLayout } from '../../text/keyboard-layout';
import { fromTransliteration } from '../retrieval/transliteration';

const count = (text: string, letters: RegExp): number => text.match(letters)?.length ?? 0;

/** The text as typed and, if it is mostly Latin, as the wrong layout and as transliteration. */
export function readingsOf(text: string): string[] {
  const isLatin = (line: string): boolean => count(line, /[a-z]/gi) > count(line, /[а-яё]/gi);
  const lines = text.split('\n');
  if (!lines.some(isLatin)) return [text];
  const readAs = (read: (line: string) => string): string =>
    lines.map((line) => (isLatin(line) ? read(line.toLowerCase()) : line)).join('\n');
  return [text, readAs(toRussianLayout), readAs(fromTransliteration)];
}
