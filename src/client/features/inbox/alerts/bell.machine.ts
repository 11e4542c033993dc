import { assign, sendTo, setup } from 'xstate';
import type { Chat } from '../../../model/chat';
import type { Parent } from '../../../model/parent';
import type { Ports } from '../../../model/ports/ports';
import { alertsText } from './alerts.text';

const MAX_TEXT = 200;

export type BellReport = { type: 'alert.opened'; chatId: string };

interface Context {
  parent: Parent<BellReport>;
  /** Waits that began while the bell was hushed. */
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
 * Calls the operator to a new wait at once. Those that follow on its heels, as after an outage,
 * make no sound and share one notification. Tells its parent which chat a click asks for.
 */
export const createBellMachine = ({ alerts }: Pick<Ports, 'alerts'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as { type: 'wait.began'; chat: Chat } | BellReport,
    },
    delays: { hush: 3_000 },
    actions: {
      ring: (_, chat: Chat) => {
        if (alerts.read().sound) alerts.ring(keyOf(chat));
      },
      show: ({ self }, chats: readonly Chat[]) => {
        const [first] = chats;
        if (!first || !alerts.read().desktop) return;
        const { title, text } = wordsFor(first, chats);
        alerts.show({
          key: keyOf(first),
          title,
          text: text.slice(0, MAX_TEXT),
          onOpen: () => self.send({ type: 'alert.opened', chatId: first.id }),
        });
      },
      keepMissed: assign({ missed: ({ context }, chat: Chat) => [...context.missed, chat] }),
      forgetMissed: assign({ missed: [] }),
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: BellReport) => report,
      ),
    },
  }).createMachine({
    id: 'bell',
    context: ({ input }) => ({ ...input, missed: [] }),
    on: { 'alert.opened': { actions: { type: 'report', params: ({ event }) => event } } },
    initial: 'ready',
    states: {
      ready: {
        on: {
          'wait.began': {
            target: 'hushed',
            actions: [
              { type: 'ring', params: ({ event }) => event.chat },
              { type: 'show', params: ({ event }) => [event.chat] },
            ],
          },
        },
      },
      hushed: {
        on: {
          'wait.began': { actions: { type: 'keepMissed', params: ({ event }) => event.chat } },
        },
        after: {
          hush: {
            target: 'ready',
            actions: [{ type: 'show', params: ({ context }) => context.missed }, 'forgetMissed'],
          },
        },
      },
    },
  });
