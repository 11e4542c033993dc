import { useSelector } from '@xstate/react';
import type { Entry } from '../../../model/guide';
import type { EntriesRef } from './entries.machine';

/** Latest first. */
export const useEntries = <Fields>(entries: EntriesRef<Fields>): readonly Entry<Fields>[] =>
  useSelector(entries, ({ context }) => context.list.items);
