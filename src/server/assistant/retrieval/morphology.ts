import { newStemmer } from 'snowball-stemmers';
import { fromTransliteration } from './transliteration';

const stemmer = newStemmer('russian');

export const stemOf = (word: string): string => stemmer.stem(word);

const VERB =
  /(?:[аеиыуя]ть|[зсй]ти|ться|тесь|[еиюуая]тся|[аеиуяю]ете|[аеяую]ют|[аеяу]ет|[еи]шь|[^ку]ете|ите|[йь]те|[аеия]л[аи]?с[ья]|[аия]л[аи]|[ае]ем|аю)$/;
const ADVERB = /(?:[^аеиоуя]но|ее|ше|ски)$/;
const ADJECTIVE = /(?:[ыо]й|[кгхжшщчн]и[йех]|ая|ое|ы[ехм]|ую|[ое]го|[ое]му|ыми)$/;

export type PartOfSpeech = 'verb' | 'adverb' | 'adjective' | 'noun';

/** A guess from the ending. A doubtful word is a noun, which errs towards calling a person. */
export function partOfSpeech(word: string): PartOfSpeech {
  if (VERB.test(word)) return 'verb';
  if (ADVERB.test(word) && word.length > 4) return 'adverb';
  return ADJECTIVE.test(word) && !/[еа]ние$/.test(word) ? 'adjective' : 'noun';
}

const DIMINUTIVE = /(?<=.{3})(?:[оеи]ч[е]?к|[ое]ньк|[уюы]шк|чик|(?<!н)ик|[оеь]?к|ец)$/;
const DERIVATION = /(?<=.{4})(?:[ое]в|[еая]н|ь?н|ск|[еиую]т|ир|[аеиуя]|ь)$/;
const VERB_PREFIX = /^(?:по|за|на|вы|про|с|у)(?=.{4})/;

/** What a stem shares with its relatives: «шарик» with «шар», «вручение» with «вручили». */
export function rootOf(word: string, stem: string): string {
  if (/^[a-z]/.test(word)) return stemOf(fromTransliteration(word));
  return stem.replace(DIMINUTIVE, '').replace(DERIVATION, '').replace(DERIVATION, '');
}

/** A verb's root without the prefix of its aspect: «покрасить» and «красим» share it. */
export const bareRootOf = (root: string): string => root.replace(VERB_PREFIX, '');
