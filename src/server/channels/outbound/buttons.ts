// How the assistant's choices become a messenger's buttons.
import type { Button, Messenger } from '../messenger';

/** A phone crops a longer title, whatever the messenger allows. */
const READABLE_LENGTH = 40;

const graphemes = new Intl.Segmenter();

const numbered = (choice: string, index: number): string => `${index + 1}. ${choice}`;

const cut = (text: string, limit: number): string =>
  text.length <= limit
    ? text
    : `${text.slice(0, graphemes.segment(text).containing(limit - 1)?.index).trimEnd()}…`;

export const withList = (text: string, choices: string[]): string =>
  `${text}\n\n${choices.map(numbered).join('\n')}`.trim();

/** The text lists the choices unless the buttons show every one whole. */
export function presentChoices(
  text: string,
  choices: string[],
  { count, titleLength }: Messenger['limits']['buttons'],
): { text: string; buttons: Button[] } {
  const fitIn = (limit: number): boolean => choices.every(({ length }) => length <= limit);
  const areWhole = fitIn(titleLength);
  const areReadable = areWhole && fitIn(READABLE_LENGTH) && choices.length <= count;
  return {
    text: areReadable && text !== '' ? text : withList(text, choices),
    buttons: choices.slice(0, count).map((choice, index) => ({
      title: areWhole ? choice : cut(numbered(choice, index), titleLength),
      choice,
    })),
  };
}
