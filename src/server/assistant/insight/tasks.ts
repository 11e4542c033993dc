// What the insight worker does: the analyses for the Guide's page, which no customer waits for.
import type { WireConflict, WireStatement } from '../../../contract/assistant';
import { fold } from '../../../contract/fold';
import type { PastText, RecordDraftRequest } from '../../../contract/guide-requests';
import {
  conflictsWithData,
  indexPrices,
  type Prices,
  type ShopData,
} from '../conflicts/against-data';
import type { PricedProduct } from '../conflicts/conflicts.text';
import { findConflicts, MAX_CONFLICTS } from '../conflicts/find-conflicts';
import { holdersOfOldFigures } from '../conflicts/old-figures';
import type { Entry } from '../engine';
import { createGuideReader, reading } from '../guide-reader';
import { termsOf } from '../retrieval/terms';
import { suggestReplaced } from './replacements';
import type { AskedQuestion } from './store';

/** Less than the assistant holds: a text's figures take many times its own room. */
const MAX_GUIDE_CHARACTERS = 4_000_000;

/**
 * Of all the terms in two questions, the share they must have in common. Above a half, so that
 * «доставка в Химки» and «доставка в Мытищи», which need different answers, stay apart.
 */
const LIKENESS = 0.6;

type Terms = ReadonlySet<string>;

function likenessOf(a: Terms, b: Terms): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared += 1;
  return shared / (a.size + b.size - shared);
}

/** A question made of padding alone is like nothing but its own repeat. */
function meaningOf(text: string): Terms {
  const terms = new Set(termsOf(text));
  return terms.size > 0 ? terms : new Set([fold(text.trim())]);
}

/**
 * Takes questions oldest first, and keeps that order within a group. Each is compared with a
 * group's first question only, so a chain of small differences cannot join unlike ones, and a
 * new question never reshuffles the groups before it.
 */
function groupQuestions(questions: AskedQuestion[]): AskedQuestion[][] {
  const groups: { terms: Terms; members: AskedQuestion[] }[] = [];
  for (const question of questions) {
    const terms = meaningOf(question.text);
    const scores = groups.map((group) => likenessOf(terms, group.terms));
    const best = Math.max(...scores);
    if (best >= LIKENESS) groups[scores.indexOf(best)]!.members.push(question);
    else groups.push({ terms, members: [question] });
  }
  return groups.map(({ members }) => members);
}

/** Sample products say nothing of the shop's own prices. */
const PRICED_PRODUCTS = `SELECT id, name, price, is_price_from, unit FROM products
  WHERE price IS NOT NULL AND is_sample = 0`;

/** The Guide's stamp, and the day of the shop's calendar, which decides its dated records. */
interface GuideToday {
  stamp: string;
  today: string;
}

/** All that the conflicts depend on. `revision` is the catalogue's. */
export type ShopNow = GuideToday & Omit<ShopData, 'prices'> & { revision: number };

export interface InsightTasks {
  conflicts(shop: ShopNow): WireConflict[];
  oldFigures(input: GuideToday & PastText): WireStatement[];
  suggestForDraft(input: { stamp: string } & RecordDraftRequest): string[];
  /** For each of these records, in order. */
  suggestForStored(input: { stamp: string; ids: string[] }): string[][];
  group(questions: AskedQuestion[]): AskedQuestion[][];
}

export function insightTasks({ file }: { file: string }): InsightTasks {
  const readGuide = createGuideReader(file, MAX_GUIDE_CHARACTERS);
  const unexpired = ({ stamp, today }: GuideToday): Entry[] =>
    readGuide(stamp).all.filter(({ dates }) => !dates || dates.to >= today);

  let catalogue: { revision: number; prices: Prices } | undefined;
  function pricesAt(revision: number): Prices {
    if (catalogue?.revision !== revision) {
      const products = reading(file, (sqlite) =>
        sqlite.prepare<[], PricedProduct>(PRICED_PRODUCTS).all(),
      );
      catalogue = { revision, prices: indexPrices(products) };
    }
    return catalogue.prices;
  }

  return {
    conflicts(shop) {
      const guide = unexpired(shop);
      const withData = conflictsWithData(guide, { ...shop, prices: pricesAt(shop.revision) });
      return [...findConflicts(guide), ...withData].slice(0, MAX_CONFLICTS);
    },
    oldFigures: (edit) => holdersOfOldFigures(unexpired(edit), edit),
    suggestForDraft: ({ stamp, id, title, content }) =>
      suggestReplaced(
        { subject: title, body: content },
        readGuide(stamp).all.filter((entry) => entry.id !== id),
      ),
    suggestForStored({ stamp, ids }) {
      const { all } = readGuide(stamp);
      return ids.map((id) => {
        const record = all.find((entry) => entry.id === id);
        return record ? suggestReplaced(record, all) : [];
      });
    },
    group: groupQuestions,
  };
}
