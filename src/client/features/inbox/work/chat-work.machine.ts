import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { ChatStatus } from '../../../../contract/chat';
import { withEvent, withOutput } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import { failureToast } from '../../../model/failure.text';
import type { Seen } from '../../../model/message';
import type { Ports } from '../../../model/ports/ports';
import type { Account } from '../../../model/ports/staff';
import type { ChatChange } from '../../../model/ports/teamwork';
import { chatIn, type ChatStoreRef } from '../chat-store/chat-store.machine';
import { createNoteMachine, type NoteInput, type NotePorts, type NoteRef } from './note.machine';
import { canSnoozeFor, SNOOZES, type SnoozeName } from './snooze-times';
import { workText } from './work.text';

interface Input extends NoteInput {
  store: ChatStoreRef;
  /** What has been on the screen so far. */
  seen: () => Seen;
}

interface Context extends Input {
  /** Null until the shop has accounts. */
  me: string | null;
  note: NoteRef;
  staff: readonly Account[];
  /** The end of a snooze, on the reader's clock. */
  typed: { day: string; time: string };
}

type Change =
  | { type: 'status.set'; status: Exclude<ChatStatus, 'snoozed'> }
  /** Without a name, until the typed time. */
  | { type: 'chat.snooze'; name?: SnoozeName }
  | { type: 'chat.take' }
  | { type: 'chat.hand'; assigneeId: string | null };

type Event =
  | Change
  | { type: 'snooze.open' | 'handover.open' | 'dialog.close' }
  | { type: 'time.type'; typed: Partial<Context['typed']> };

const chatOf = ({ store, chatId }: Input): Chat | undefined => chatIn(store.getSnapshot(), chatId);

const typedTime = ({ typed }: Context): number => Date.parse(`${typed.day}T${typed.time}`);

function changeFor(event: Change, context: Context, now: number): ChatChange {
  const assigneeWas = chatOf(context)?.assignee?.id ?? null;
  switch (event.type) {
    case 'status.set':
      return { status: event.status, ...context.seen() };
    case 'chat.snooze': {
      const until = new Date(event.name ? SNOOZES[event.name](now) : typedTime(context));
      return { status: 'snoozed', snoozedUntil: until.toISOString(), ...context.seen() };
    }
    case 'chat.take':
      return { assigneeId: context.me, assigneeWas };
    case 'chat.hand':
      return { assigneeId: event.assigneeId, assigneeWas };
  }
}

/**
 * Changes one chat's status and assignee, one request at a time, and is the parent of its note.
 * Nothing is shown as changed until the server has agreed.
 */
export const createChatWorkMachine = (ports: NotePorts & Pick<Ports, 'notify' | 'now'>) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      note: createNoteMachine(ports),
      loadStaff: fromPromise<Account[]>(({ signal }) => ports.teamwork.staff(signal)),
      save: fromPromise<Chat, [Change, Context]>(async ({ input: [event, context] }) =>
        ports.teamwork.change(context.chatId, changeFor(event, context, ports.now())),
      ),
    },
    guards: {
      hasAccounts: ({ context }) => context.me !== null,
      isWithinReach: ({ context }, { name }: { name?: SnoozeName }) =>
        name !== undefined || canSnoozeFor(typedTime(context) - ports.now()),
    },
    actions: {
      takeStaff: assign((_, staff: Account[]) => ({ staff })),
      takeTime: assign(({ context }, { typed }: { typed: Partial<Context['typed']> }) => ({
        typed: { ...context.typed, ...typed },
      })),
      storeChat: sendTo(
        ({ context }) => context.store,
        (_, chat: Chat) => ({ type: 'chat.updated', chat }),
      ),
      toastFailure: (_, { error }: { error: unknown }) =>
        ports.notify(failureToast(workText.changeFailed, error)),
    },
  }).createMachine({
    id: 'chatWork',
    context: ({ input, spawn }) => ({
      ...input,
      me: ports.writers.current(),
      note: spawn('note', { id: 'note', input }),
      staff: [],
      typed: { day: '', time: '09:00' },
    }),
    initial: 'idle',
    states: {
      idle: {
        on: {
          'status.set': 'saving',
          'chat.take': { guard: 'hasAccounts', target: 'saving' },
          'handover.open': { guard: 'hasAccounts', target: 'choosingColleague' },
          'snooze.open': 'choosingTime',
        },
      },
      choosingTime: {
        on: {
          'time.type': { actions: withEvent('takeTime') },
          'chat.snooze': { guard: withEvent('isWithinReach'), target: 'saving' },
          'dialog.close': 'idle',
        },
      },
      choosingColleague: {
        on: { 'chat.hand': 'saving', 'dialog.close': 'idle' },
        initial: 'loading',
        states: {
          loading: {
            invoke: {
              id: 'loadStaff',
              src: 'loadStaff',
              onDone: { target: 'loaded', actions: withOutput('takeStaff') },
              onError: 'failed',
            },
          },
          loaded: {},
          failed: { on: { 'handover.open': 'loading' } },
        },
      },
      saving: {
        invoke: {
          id: 'save',
          src: 'save',
          input: ({ context, event }) => [event as Change, context],
          onDone: { target: 'idle', actions: withOutput('storeChat') },
          onError: { target: 'idle', actions: withEvent('toastFailure') },
        },
      },
    },
  });

export type ChatWorkMachine = ReturnType<typeof createChatWorkMachine>;
export type ChatWorkRef = ActorRefFrom<ChatWorkMachine>;
