import type { Entry } from '../engine';
import { extractFacts } from './extract-facts';
import { keyOf, type Fact } from './fact';

function factsOf({ kind, subject, body }: Entry): Fact[] {
  // An example's query is a customer's words: «Дадите скидку 90%?» promises nothing.
  const heading = extractFacts(subject).filter(
    (fact) => kind === 'record' || fact.kind === 'number',
  );
  return [...heading, ...extractFacts(body)];
}

/** A fact may be repeated with less detail: a sum without «рублей», a link without its page. */
function allowedKeysOf(fact: Fact): string[] {
  if (fact.kind === 'amount') return [keyOf(fact), `number ${parseFloat(fact.value)}`];
  if (fact.kind === 'link') return [keyOf(fact), keyOf(fact).replace(/[/?#].*/, '')];
  return [keyOf(fact)];
}

/** Whether a model's wording cites entries, and states no figure, phone or link beyond them. */
export function passesFactGuard(wording: string, cited: readonly Entry[]): boolean {
  const allowed = new Set(cited.flatMap(factsOf).flatMap(allowedKeysOf));
  return cited.length > 0 && extractFacts(wording).every((fact) => allowed.has(keyOf(fact)));
}
