import type { WireStatement } from '../../../contract/assistant';
import type { PastText } from '../../../contract/guide-requests';
import { topicsIn } from '../builtin/topics';
import type { Entry } from '../engine';
import { extractFacts, FREE, plainText } from '../facts/extract-facts';
import { keyOf, type Fact } from '../facts/fact';
import { LONGEST_STATEMENT, withinReach } from './claims';

const MAX_HOLDERS = 20;
/** How much is quoted on either side of a figure. */
const CONTEXT = LONGEST_STATEMENT / 5;

/** A bare number may be a price without its «рублей». A small one is anything at all. */
function figureOf(fact: Fact): string | null {
  if (fact.kind !== 'number') return fact.value === FREE ? null : keyOf(fact);
  return Number(fact.value) >= 100 ? `amount ${fact.value} RUB` : null;
}

const figuresIn = (text: string): Set<string> =>
  new Set(extractFacts(text).flatMap((fact) => figureOf(fact) ?? []));

/** The figure with the whole words around it. */
function excerpt(text: string, { start, end }: Fact): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT);
  return [
    start > CONTEXT ? before.replace(/^\S*\s/, '…') : before,
    text.slice(start, end),
    end + CONTEXT < text.length ? after.replace(/\s\S*$/, '…') : after,
  ].join('');
}

/** The other entries that hold a figure which an edit took out, those nearest in subject first. */
export function holdersOfOldFigures(
  guide: readonly Entry[],
  { id, before }: PastText,
): WireStatement[] {
  const edited = guide.find((entry) => entry.id === id);
  if (!edited) return [];
  const kept = figuresIn(edited.readWholeBody?.() ?? edited.body);
  const gone = new Set([...figuresIn(before)].filter((figure) => !kept.has(figure)));
  if (gone.size === 0) return [];

  return withinReach(guide)
    .flatMap((entry) => {
      if (entry === edited) return [];
      const fact = extractFacts(entry.body).find((one) => gone.has(figureOf(one) ?? ''));
      if (!fact) return [];
      const shared = [...topicsIn(entry)].filter((topic) => topicsIn(edited).has(topic));
      return { entry, fact, nearness: shared.length };
    })
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MAX_HOLDERS)
    .map(({ entry, fact }) => ({ id: entry.id, statement: excerpt(plainText(entry.body), fact) }));
}
