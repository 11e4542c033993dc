import type { LiveFrame, WireChange } from '../../contract/live';
import { findChats } from '../chats/store';
import { toWireChat } from '../chats/wire';
import type { Db } from '../db/tables';
import { findEntries } from '../guide/store';
import { toEntryChange } from '../guide/wire';
import { findMessages } from '../messages/store';
import { toWireMessage } from '../messages/wire';
import { readShop } from '../shop/store';
import { changesAfter, lastSeq } from './store';

/** Beyond this many characters of JSON, fetching anew is cheaper than catching up. */
const MAX_REPLAY_LENGTH = 2_000_000;

/** The first frame for a client that has seen everything up to `since`: each entity once. */
export async function replay(db: Db, since: number | undefined): Promise<LiveFrame> {
  const seq = await lastSeq(db);
  const reset: LiveFrame = { type: 'reset', seq };
  if (since === undefined || since > seq) return reset;

  const missed = await changesAfter(db, since);
  if (since < seq && missed[0]?.seq !== since + 1) return reset;

  const idsOf = (kind: WireChange['kind']): string[] => [
    ...new Set(missed.filter((entry) => entry.kind === kind).map((entry) => entry.entity_id)),
  ];
  const chats = await findChats(db, idsOf('chat'));
  const messages = await findMessages(db, idsOf('message').map(Number));
  const entries = await findEntries(db, [...idsOf('record'), ...idsOf('example')]);
  const changes: WireChange[] = [
    ...chats.map((row) => ({ kind: 'chat' as const, chat: toWireChat(row) })),
    ...messages.map((row) => ({ kind: 'message' as const, message: toWireMessage(row) })),
    ...idsOf('chat.deleted').map((id) => ({ kind: 'chat.deleted' as const, id })),
    // Deletions come first, because an entry's id may have been used again since.
    ...idsOf('entry.deleted').map((id) => ({ kind: 'entry.deleted' as const, id })),
    ...entries.map(toEntryChange),
  ];
  if (idsOf('shop').length > 0) changes.push({ kind: 'shop', shop: await readShop(db) });

  if (JSON.stringify(changes).length > MAX_REPLAY_LENGTH) return reset;
  return { type: 'changes', seq, changes };
}
