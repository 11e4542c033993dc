import { recordsAgainst } from '../conflicts/find-conflicts';
import type { Entry } from '../engine';

/** The record that the Guide's warning puts ahead of an example; else the entry itself. */
export function recordOverExample(usual: readonly Entry[], picked: Entry): Entry {
  if (picked.kind === 'record') return picked;
  const isCurrent = (record: Entry): boolean =>
    recordsAgainst(usual.slice(usual.indexOf(record)), record).length === 0;
  return recordsAgainst(usual, picked).find(isCurrent) ?? picked;
}
