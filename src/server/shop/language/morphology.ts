import { newStemmer } from 'snowball-stemmers';
import { fromTransliteration } from './transliteration';

const stemmer = newStemmer('russian');

/** Most of any text is the same few thousand words, and the stemmer is slow. */
const MAX_REMEMBERED = 5_000;
const stems = new Map<string, string>();

export function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size >= MAX_REMEMBERED) stems.clear();
    // A copy, since a word that was cut from a text keeps all of that text in memory.
    const copy = Array.from(word).join('');
    stems.set(copy, (stem = stemmer.stem(copy)));
  }
  return stem;
}

const VERB =
  /(?:[аеиыуя]ть|[зсй]ти|ться|тесь|[еиюуая]тся|[аеиуяю]ете|[аеяую]ют|[аеяу]ет|[днж]ет|[еи]шь|[^ку]ете|ите|[йь]те|[аеия]л[аи]?с[ья]|[аия]л[аи]|[ае]ем|[тсдвнлр]им|был|аю)$/;
const ADVERB = /(?:[^аеиоуя]но|ее|ше|ски)$/;
const ADJECTIVE = /(?:[ыо]й|[кгхжшщчн]и[йех]|ая|ое|ы[ехм]|ую|[ое]го|[ое]му|ыми)$/;

export type PartOfSpeech = 'verb' | 'adverb' | 'adjective' | 'noun';

/** A guess from the ending. A doubtful word is a noun, which errs towards calling a person. */
export function partOfSpeech(word: string): PartOfSpeech {
  if (VERB.test(word)) return 'verb';
  if (ADVERB.test(word) && word.length > 4) return 'adverb';
  return ADJECTIVE.test(word) && !/[еа]ние$/.test(word) ? 'adjective' : 'noun';
}

const DIMINUTIVE = /(?<=.{3})(?:[оеи]ч[е]?к|[ое]ньк|[уюыи]шк|[ае]йк|чик|(?<!н)ик|[оеь]?к|ец)$/;
const DERIVATION =
  /(?<=.{4})(?:(?<=[бвпм])лен|[оеиы]в|[еая]н|(?<![аеиоуя])н|ск|[еиую]т|ир|[аеиуя]|ь)$/;
const VERB_PREFIX = /^(?:пере|под|при|про|по|за|на|вы|от|с|у)(?=.{3})/;
/** «Ремень» and «ремни», «чехол» and «чехлы». */
const FLEETING_VOWEL = /(?<=.[^аеиоуыэюя])[ео](?=[лнр]$)/;

/** What a stem shares with its relatives: «шарик» with «шар», «вручение» with «вручили». */
export function rootOf(stem: string): string {
  return (/^[a-z]/.test(stem) ? fromTransliteration(stem) : stem)
    .replace(DIMINUTIVE, '')
    .replace(/ь$/, '')
    .replace(DERIVATION, '')
    .replace(DERIVATION, '')
    .replace(FLEETING_VOWEL, '');
}

/** A verb's root without its prefix: «почистить» shares it with «чистка». */
export const bareRootOf = (root: string): string => root.replace(VERB_PREFIX, '');
