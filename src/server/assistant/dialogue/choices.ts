// A choice may be pressed, which sends its label, or typed: by its number, or by some of its words.
import { stemOf } from '../../shop/language/morphology';
import { plainWords } from '../builtin/phrases';
import type { Option } from './memory';
import { isYes } from './short-replies';

const MAX_LABEL_LENGTH = 80;

export function labelOf(name: string): string {
  const letters = [...name.replace(/\s+/g, ' ').trim()];
  const isLong = letters.length > MAX_LABEL_LENGTH;
  return isLong ? `${letters.slice(0, MAX_LABEL_LENGTH - 1).join('')}…` : letters.join('');
}

const PLACES = ['перв', 'втор', 'трет', 'четверт', 'пят'];
const BY_PLACE = new RegExp(
  `^(?:давайте |вариант |номер )?(?:([1-5])|(${PLACES.join('|')})(?:[ыои]й|ь?[ао]?[яею]|ую|ые))(?: вариант)?$`,
);

const stemsOf = (words: string): string[] => words.split(' ').map(stemOf);

/** The place of the chosen option. The one after the last is «Позвать сотрудника». */
export function placeChosen(text: string, options: readonly Option[]): number | undefined {
  const words = plainWords(text);
  const labels = options.map(({ label }) => plainWords(label));
  if (labels.includes(words)) return labels.indexOf(words);
  if (options.length === 1 && isYes(text)) return 0;
  const [, figure, ordinal = ''] = BY_PLACE.exec(words) ?? [];
  const place = figure ? Number(figure) - 1 : PLACES.indexOf(ordinal);
  return place >= 0 && place <= options.length && options.length > 0 ? place : undefined;
}

/** The one option whose label has all of the text's words, in any form. */
export function optionNamed(text: string, options: readonly Option[]): Option | undefined {
  const said = stemsOf(plainWords(text).replace(/^(про|об?|насчет) /, ''));
  const named = options.filter(({ label }) => {
    const stems = stemsOf(plainWords(label));
    return said.every((stem) => stems.includes(stem));
  });
  return named.length === 1 && said.some(({ length }) => length > 2) ? named[0] : undefined;
}
