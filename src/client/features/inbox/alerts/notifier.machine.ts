import { assign, setup } from 'xstate';
import type { Chat } from '../../../model/chat';
import type { Ports } from '../../../model/ports/ports';
import { subscription, type Source } from '../../../model/actors';
import type { ChatSelectionRef } from '../chat-selection.machine';
import type { WaitingListEvent } from '../waiting/waiting-list.machine';
import { alertsText } from './alerts.text';

const MAX_TEXT = 200;

interface Context {
  waitingList: Source<WaitingListEvent>;
  chatSelection: ChatSelectionRef;
  /** Waits that began while the notifier was resting. */
  missed: readonly Chat[];
}

const keyOf = ({ id, waitingSince }: Chat): string => `${id}.${waitingSince}`;

function wordsFor(first: Chat, chats: readonly Chat[]): { title: string; text: string } {
  return chats.length === 1
    ? {
        title: alertsText.waits(first.name),
        text: first.waitingPreview ?? first.lastMessage.content,
      }
    : { title: alertsText.moreWait(chats.length), text: chats.map(({ name }) => name).join(', ') };
}

/**
 * Calls the operator to a new wait at once. Those that follow within 3 s, as after an outage,
 * make no sound and share one notification. A click on it selects the chat.
 */
export const createNotifierMachine = ({ alerts }: Pick<Ports, 'alerts'>) =>
  setup({
    types: {
      input: {} as Omit<Context, 'missed'>,
      context: {} as Context,
      events: {} as WaitingListEvent,
    },
    actors: { subscription },
    delays: { restTime: 3_000 },
    actions: {
      ring: (_, chat: Chat) => {
        if (alerts.read().sound) alerts.ring(keyOf(chat));
      },
      show: ({ context }, chats: readonly Chat[]) => {
        const [first] = chats;
        if (!first || !alerts.read().desktop) return;
        const { title, text } = wordsFor(first, chats);
        alerts.show({
          key: keyOf(first),
          title,
          text: text.slice(0, MAX_TEXT),
          onOpen: () => context.chatSelection.send({ type: 'chat.select', chatId: first.id }),
        });
      },
      keepMissed: assign({ missed: ({ context }, chat: Chat) => [...context.missed, chat] }),
      forgetMissed: assign({ missed: [] }),
    },
  }).createMachine({
    id: 'notifier',
    context: ({ input }) => ({ ...input, missed: [] }),
    invoke: { id: 'news', src: 'subscription', input: ({ context }) => [context.waitingList] },
    initial: 'ready',
    states: {
      ready: {
        on: {
          'wait.began': {
            target: 'resting',
            actions: [
              { type: 'ring', params: ({ event }) => event.chat },
              { type: 'show', params: ({ event }) => [event.chat] },
            ],
          },
        },
      },
      resting: {
        on: {
          'wait.began': { actions: { type: 'keepMissed', params: ({ event }) => event.chat } },
        },
        after: {
          restTime: {
            target: 'ready',
            actions: [{ type: 'show', params: ({ context }) => context.missed }, 'forgetMissed'],
          },
        },
      },
    },
  });
