// After a silent week Telegram numbers updates from a random point, and an offset kept from before
// could confirm new ones unseen. So a cursor lasts only while it has something to confirm: until an
// empty poll, and no longer than Telegram keeps an update.
import { z } from 'zod';

const RETENTION_MS = 24 * 60 * 60 * 1000;

const numbered = z.object({ update_id: z.int() });

export function cursorAfter(batch: unknown[], now: number): string | null {
  const last = batch.flatMap((update) => numbered.safeParse(update).data ?? []).at(-1);
  return last ? `${last.update_id + 1}@${now}` : null;
}

export function offsetOf(cursor: string | null, now: number): number | undefined {
  const [, offset, madeAt] = /^(\d+)@(\d+)$/.exec(cursor ?? '') ?? [];
  return offset && now - Number(madeAt) < RETENTION_MS ? Number(offset) : undefined;
}
