import type { Entry } from '../../../src/server/assistant/engine';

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
});

export const anExample = (id: string, subject: string, body: string): Entry => ({
  ...aRecord(id, subject, body),
  kind: 'example',
});
