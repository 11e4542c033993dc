import type { Entry, ExampleFields, RecordFields } from '../guide';

/** `stale`: someone saved a newer version first. `gone`: someone deleted the entry. */
export type SaveResult<Fields> =
  { kind: 'saved'; entry: Entry<Fields> } | { kind: 'stale' | 'gone' };

/** One half of the Guide. Each call rejects with a `RequestError`, and is safe to repeat. */
export interface EntriesPort<Fields> {
  /** Latest first. */
  list(signal: AbortSignal): Promise<readonly Entry<Fields>[]>;
  /** Adding the same id again replaces the entry's fields. */
  add(id: string, fields: Fields): Promise<Entry<Fields>>;
  update(id: string, version: number, fields: Partial<Fields>): Promise<SaveResult<Fields>>;
  remove(id: string): Promise<void>;
}

export interface GuidePort {
  records: EntriesPort<RecordFields>;
  examples: EntriesPort<ExampleFields>;
}
