import { openDatabase } from '../db/open';
import { Journal } from '../live/journal';
import { doubtQueue } from '../messengers/outbound/progress';

/** Keeps the replies that the archive holds as unsent from reaching their customers twice. */
export async function settleQueue(dataDir: string, now: number): Promise<void> {
  const db = openDatabase(dataDir);
  try {
    await new Journal(db, () => now).write(doubtQueue);
  } finally {
    await db.destroy();
  }
}
