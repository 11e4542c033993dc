import type { Entry } from '../engine';
import { areAlike, figuresIn, kindsOf } from './figures';
import { kinship } from './topics';

/** The record that outranks an example by stating other hours or prices; else the entry itself. */
export function recordOverExample(usual: readonly Entry[], picked: Entry): Entry {
  if (picked.kind === 'record') return picked;
  const claimed = figuresIn(picked.body);
  const kinds = (['hours', 'price'] as const).filter((kind) => claimed[kind].length > 0);
  if (kinds.length === 0) return picked;

  const records = usual
    .filter((entry) => entry.kind === 'record' && kinship(entry, picked) === 1)
    .filter((record) => areAlike(kindsOf(record), kindsOf(picked)))
    .map((record) => ({ record, stated: figuresIn(record.body) }));
  for (const kind of kinds) {
    const rivals = records.filter(({ stated }) => stated[kind].length > 0);
    const isBorneOut = claimed[kind].every((figure) =>
      rivals.some(({ stated }) => stated[kind].includes(figure)),
    );
    if (rivals[0] && !isBorneOut) return rivals[0].record;
  }
  return picked;
}
