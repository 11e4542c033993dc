import { assign, emit, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import { subscription, withEvent } from '../../../model/actors';
import type { Chat, ChatDetails } from '../../../model/chat';
import type { Live, LiveEvent } from '../../../model/live';
import { isSame, type ListChange } from '../../../model/paged-list';
import type { Ports } from '../../../model/ports/ports';
import { createAiToggleMachine, type AiToggleReport } from './ai-toggle.machine';

interface Entry {
  /** Absent once erased, and while only `details` are known. */
  chat?: Chat;
  /** What a server with no versions adds when asked about this one chat. */
  details?: ChatDetails;
  /** A copy below this is out of date. Infinite once the chat is erased. */
  version: number;
  /** Received or asked for since the last sweep. */
  isUsed: boolean;
}

type Entries = ReadonlyMap<string, Entry>;

interface Context {
  live: Live | null;
  entries: Entries;
  /** Where the operator has put the switches whose change is still being saved. */
  wantedAi: ReadonlyMap<string, boolean>;
}

export type ChatStoreEvent =
  /** Each named chat as the store now has it. */
  | { type: 'chats.changed'; changes: readonly ListChange<Chat>[] }
  /** Unlike a push, a fetched chat comes without its new messages. */
  | { type: 'chats.fetched'; before: Entries }
  /** Whoever shows chats answers at once with `chats.keep`. */
  | { type: 'chats.expiring' }
  | { type: 'ai.saved' };

type Event =
  | { type: 'chats.fetched'; chats: readonly Chat[] }
  | { type: 'details.fetched'; chatId: string; details: ChatDetails }
  | { type: 'chat.updated'; chat: Chat }
  | { type: 'chat.erased'; chatId: string }
  | { type: 'chats.keep'; ids: readonly string[] }
  | { type: 'chats.sweep' }
  | { type: 'ai.set'; chatId: string; aiEnabled: boolean }
  | AiToggleReport
  | LiveEvent;

function withChats(entries: Entries, changes: readonly ListChange<Chat>[]): Entries {
  const next = new Map(entries);
  for (const change of changes) {
    if ('remove' in change) {
      next.set(change.remove, { version: Infinity, isUsed: true });
      continue;
    }
    // A search's match belongs to its row.
    const chat = change.put.match ? { ...change.put, match: undefined } : change.put;
    const known = next.get(chat.id) ?? { version: 0, isUsed: true };
    const isNews = chat.version >= known.version && !isSame(known.chat, chat);
    const version = Math.max(known.version, chat.version);
    next.set(chat.id, { ...known, ...(isNews && { chat }), version, isUsed: true });
  }
  return next;
}

function changesOf(entries: Entries, ids: readonly string[]): ChatStoreEvent {
  const changes = [...new Set(ids)].map((id): ListChange<Chat> => {
    const chat = entries.get(id)?.chat;
    return chat ? { put: chat } : { remove: id };
  });
  return { type: 'chats.changed', changes };
}

const mapEntries = (
  entries: Entries,
  change: (entry: Entry, id: string) => Entry | null,
): Entries =>
  new Map(
    [...entries].flatMap(([id, entry]) => {
      const changed = change(entry, id);
      return changed ? [[id, changed] as const] : [];
    }),
  );

/** Only our server gives a version, and it says everything. */
const isWhole = (details: ChatDetails): details is Chat => Boolean(details.version);

const toggleId = (chatId: string): string => `aiToggle:${chatId}`;

/**
 * Holds every chat once, by id. An older version never replaces a newer, and an unchanged chat
 * keeps its identity. It announces changes, and each minute drops the chats that nobody shows.
 */
export const createChatStoreMachine = (ports: Pick<Ports, 'chats' | 'notify'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'live'>,
      context: {} as Context,
      events: {} as Event,
      emitted: {} as ChatStoreEvent,
    },
    actors: { subscription, aiToggle: createAiToggleMachine(ports) },
    delays: { sweepInterval: 60_000 },
    actions: {
      takeChanges: enqueueActions(({ context, enqueue }, changes: readonly ListChange<Chat>[]) => {
        if (changes.length === 0) return;
        const entries = withChats(context.entries, changes);
        const ids = changes.map((change) => ('put' in change ? change.put.id : change.remove));
        enqueue.assign({ entries });
        enqueue.emit(changesOf(entries, ids));
      }),
      takeFetched: enqueueActions(({ context, enqueue }, chats: readonly Chat[]) => {
        const before = context.entries;
        const entries = withChats(
          before,
          chats.map((put) => ({ put })),
        );
        enqueue.assign({ entries });
        enqueue.emit({ type: 'chats.fetched', before });
        // One list's page may bring a change that the others have missed.
        const newer = chats.filter(
          ({ id, version }) => version > (before.get(id)?.chat?.version ?? Infinity),
        );
        if (newer.length > 0)
          enqueue.emit(
            changesOf(
              entries,
              newer.map(({ id }) => id),
            ),
          );
      }),
      takeDetails: enqueueActions(
        ({ context, enqueue }, { chatId, details }: { chatId: string; details: ChatDetails }) => {
          if (isWhole(details)) return enqueue.raise({ type: 'chats.fetched', chats: [details] });
          const entry = { version: 0, ...context.entries.get(chatId), details, isUsed: true };
          enqueue.assign({ entries: new Map(context.entries).set(chatId, entry) });
        },
      ),
      // A server restored from a backup counts its versions anew.
      forgetVersions: assign({
        entries: ({ context }) => mapEntries(context.entries, (one) => ({ ...one, version: 0 })),
      }),

      askWhatIsShown: emit({ type: 'chats.expiring' }),
      // Sent rather than raised, so that it comes after the answers.
      queueSweep: sendTo(({ self }) => self, { type: 'chats.sweep' }),
      keep: assign(({ context }, ids: ReadonlySet<string>) => ({
        entries: mapEntries(context.entries, (one, id) =>
          ids.has(id) ? { ...one, isUsed: true } : one,
        ),
      })),
      sweep: assign({
        entries: ({ context }) =>
          mapEntries(context.entries, (one) => (one.isUsed ? { ...one, isUsed: false } : null)),
      }),

      saveAi: enqueueActions(
        (
          { context, enqueue, self },
          { chatId, aiEnabled }: { chatId: string; aiEnabled: boolean },
        ) => {
          const id = toggleId(chatId);
          const input = { parent: self, chatId, wanted: aiEnabled };
          if (context.wantedAi.has(chatId)) enqueue.sendTo(id, { type: 'ai.set', aiEnabled });
          else enqueue.spawnChild('aiToggle', { id, input });
          enqueue.assign({ wantedAi: new Map(context.wantedAi).set(chatId, aiEnabled) });
        },
      ),
      finishAi: enqueueActions(({ context, enqueue }, { chatId, saved }: AiToggleReport) => {
        enqueue.assign({
          wantedAi: new Map([...context.wantedAi].filter(([id]) => id !== chatId)),
        });
        enqueue.stopChild(toggleId(chatId));
        if (!saved) return;

        const known = context.entries.get(chatId)?.chat;
        const chat = saved.chat ?? (known && { ...known, aiEnabled: saved.aiEnabled });
        if (chat) enqueue.raise({ type: 'chat.updated', chat });
        enqueue.emit({ type: 'ai.saved' });
      }),
    },
  }).createMachine({
    id: 'chatStore',
    context: ({ input }) => ({ ...input, entries: new Map(), wantedAi: new Map() }),
    invoke: { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
    on: {
      'live.changed': {
        actions: { type: 'takeChanges', params: ({ event }) => event.changes.chats },
      },
      'live.reset': { actions: 'forgetVersions' },
      'chat.updated': {
        actions: { type: 'takeChanges', params: ({ event }) => [{ put: event.chat }] },
      },
      'chat.erased': {
        actions: { type: 'takeChanges', params: ({ event }) => [{ remove: event.chatId }] },
      },
      'chats.fetched': { actions: { type: 'takeFetched', params: ({ event }) => event.chats } },
      'details.fetched': { actions: withEvent('takeDetails') },
      'chats.keep': { actions: { type: 'keep', params: ({ event }) => new Set(event.ids) } },
      'chats.sweep': { actions: 'sweep' },
      'ai.set': { actions: withEvent('saveAi') },
      'ai.settled': { actions: withEvent('finishAi') },
    },
    initial: 'holding',
    states: {
      holding: {
        after: {
          sweepInterval: {
            target: 'holding',
            reenter: true,
            actions: ['askWhatIsShown', 'queueSweep'],
          },
        },
      },
    },
  });

export type ChatStoreRef = ActorRefFrom<ReturnType<typeof createChatStoreMachine>>;

type Snapshot = { context: Context };

export const chatIn = ({ context }: Snapshot, chatId: string): Chat | undefined =>
  context.entries.get(chatId)?.chat;

/** All that is known of a chat. Details are fetched once, while the chat follows every toggle. */
export function detailsIn({ context }: Snapshot, chatId: string): ChatDetails {
  const { chat, details } = context.entries.get(chatId) ?? {};
  if (chat?.version) return chat;
  return { ...chat, ...details, ...(chat && { aiEnabled: chat.aiEnabled }) };
}

/** Where the chat's switch stands on the screen, or true if nothing has said. */
export const aiEnabledIn = (store: Snapshot, chatId: string): boolean =>
  store.context.wantedAi.get(chatId) ?? detailsIn(store, chatId).aiEnabled ?? true;
