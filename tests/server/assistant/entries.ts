import type { Entry } from '../../../src/server/assistant/engine';
import { suggestReplaced } from '../../../src/server/assistant/insight/replacements';

export const aRecord = (
  id: string,
  subject: string,
  body: string,
  from?: string,
  to = from,
): Entry => ({
  id,
  kind: 'record',
  subject,
  body,
  tags: [],
  isSample: false,
  dates: from && to ? { from, to } : null,
  replaces: [],
  editedAt: 0,
});

export const anExample = (id: string, subject: string, body: string): Entry => ({
  ...aRecord(id, subject, body),
  kind: 'example',
});

/** The Guide as it is stored when nobody chooses what its dated records replace. */
export const withSuggestions = (guide: readonly Entry[]): Entry[] =>
  guide.map((entry) =>
    entry.dates ? { ...entry, replaces: suggestReplaced(entry, guide) } : entry,
  );
