import type { Tx } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import type { Dialogue } from './memory';
import { NEW_DIALOGUE } from './step';

/** After this long, «а белые?» is about nothing, and a half-made order is the person's. */
const MEMORY_MS = 24 * 60 * 60_000;
/** A customer who leaves the assistant's question unanswered for this long is given to a person. */
export const PATIENCE_MS = 15 * 60_000;

export async function readDialogue(db: Db, chatId: string, now: number): Promise<Dialogue> {
  const row = await db
    .selectFrom('dialogues')
    .select('state')
    .where('chat_id', '=', chatId)
    .where('updated_at', '>', now - MEMORY_MS)
    .executeTakeFirst();
  return row ? (JSON.parse(row.state) as Dialogue) : NEW_DIALOGUE;
}

export async function saveDialogue(tx: Tx, chatId: string, dialogue: Dialogue): Promise<void> {
  const { order, clarification } = dialogue.memory;
  const fields = {
    state: JSON.stringify(dialogue),
    updated_at: tx.now,
    due_at: (order ?? clarification) ? tx.now + PATIENCE_MS : null,
  };
  await tx.db
    .insertInto('dialogues')
    .values({ chat_id: chatId, ...fields })
    .onConflict((row) => row.doUpdateSet(fields))
    .execute();
}

export async function forgetDialogue(tx: Tx, chatId: string): Promise<void> {
  await tx.db.deleteFrom('dialogues').where('chat_id', '=', chatId).execute();
}

/** By chat, the dialogues whose customer has gone quiet on a question. Each is given out once. */
export async function takeLeftDialogues(tx: Tx): Promise<Map<string, Dialogue>> {
  const rows = await tx.db
    .updateTable('dialogues')
    .set({ due_at: null })
    .where('due_at', '<=', tx.now)
    .returning(['chat_id', 'state'])
    .execute();
  return new Map(rows.map((row) => [row.chat_id, JSON.parse(row.state) as Dialogue]));
}
