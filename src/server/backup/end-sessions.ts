import { openDatabase } from '../db/open';
import { listOperators } from '../operators/store';

/**
 * Signs everybody out, since the archive may hold sessions that were ended after it was made.
 * Returns the names of those who can sign in again.
 */
export async function endSessions(dataDir: string): Promise<string[]> {
  const db = openDatabase(dataDir);
  try {
    await db.deleteFrom('sessions').execute();
    return (await listOperators(db)).map(({ name }) => name);
  } finally {
    await db.destroy();
  }
}
