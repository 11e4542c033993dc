import { fold } from '../../../contract/fold';
import type { ProductFields } from '../../../contract/product';
import { readingsOf, toExpression, type Wanted } from '../search/query';
import { formsOf, toTerm, WORD } from '../search/terms';

const MAX_REMEMBERED_WORDS = 10_000;
/** A price list repeats its words, and stemming them is most of the cost of storing it. */
const remembered = new Map<string, string[]>();

function termsOfWord(word: string): string[] {
  // Nobody types an article's leading zeros.
  if (/^\d/.test(word)) return [word, word.replace(/^0+(?=\d)/, '')].map(toTerm);
  if (remembered.size >= MAX_REMEMBERED_WORDS) remembered.clear();
  const terms = remembered.get(word) ?? formsOf(word);
  remembered.set(word, terms);
  return terms;
}

/** What the index holds for a product. A new kind of term needs a migration that indexes anew. */
export function productTerms({
  name,
  sku,
  category,
}: Pick<ProductFields, 'name' | 'sku' | 'category'>): string {
  const words = fold([name, sku, category].join(' ')).match(WORD) ?? [];
  return [...new Set(words.flatMap(termsOfWord))].join(' ');
}

/** Any word of letters may be cut short, not only the last: «крас роз». */
function loosened({ forms, prefix }: Wanted): Wanted {
  const word = prefix ?? forms[0]!;
  return { forms, prefix: /^\d/.test(word) ? prefix : word };
}

/** An FTS5 expression for `product_index`; empty if the query has no letter or digit. */
export const productExpression = (q: string): string =>
  toExpression(readingsOf(q, 1).map((reading) => reading.map(loosened)));
