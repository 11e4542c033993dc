import { byPhrase, STOCK_PHRASES, type PhraseName } from '../../../../contract/phrases';
import type { Synonym } from '../../../../contract/shop-settings';
import type { ShopForm } from '../shop-form.machine';

/** One that is left as it came is not stored, and so follows later releases. */
export const phrasesForm: ShopForm<Record<PhraseName, string>> = {
  fieldsOf: ({ phrases }) => byPhrase((name) => phrases[name] ?? STOCK_PHRASES[name]),
  isValid: () => true,
  changesOf: (fields) => ({
    phrases: byPhrase((name) => {
      const phrase = fields[name].trim();
      return phrase === '' || phrase === STOCK_PHRASES[name] ? undefined : phrase;
    }),
  }),
};

export const NO_SYNONYM: Synonym = { word: '', meaning: '' };

const isBlank = ({ word, meaning }: Synonym): boolean => (word + meaning).trim() === '';
const hasWord = (text: string): boolean => /[\p{L}\d]/u.test(text);

export const synonymsForm: ShopForm<{ pairs: Synonym[] }> = {
  fieldsOf: ({ synonyms }) => ({ pairs: synonyms.length > 0 ? synonyms : [NO_SYNONYM] }),
  isValid: ({ pairs }) =>
    pairs.every((pair) => isBlank(pair) || (hasWord(pair.word) && hasWord(pair.meaning))),
  changesOf: ({ pairs }) => ({ synonyms: pairs.filter((pair) => !isBlank(pair)) }),
};
