import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { dialableOf } from '../../contract/phone';
import { failureOf, isUnreachable, lacksConsent, type Ports } from '../model/ports';
import { describeFailure, text } from '../site-chat.text';

interface Context {
  token: string;
  phone: string;
  /** Why the last press sent nothing. */
  problem: string | null;
}

type Event =
  | { type: 'phone.change'; phone: string }
  | { type: 'assistant.spoke' | 'phone.submit' | 'offer.dismiss' };

/**
 * Offers a visitor who has been handed off to leave a phone number. Whether they leave one or
 * decline, this conversation is not asked again.
 */
export const createPhoneOfferMachine = (ports: Ports) =>
  setup({
    types: {
      input: {} as { token: string },
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      check: fromPromise<boolean, Context>(({ input, signal }) =>
        ports.shop.isPhoneWanted(input.token, signal),
      ),
      send: fromPromise<string, Context>(({ input, signal }) =>
        ports.shop.leavePhone(input.token, input.phone, signal),
      ),
    },
    delays: { retryPause: 5_000 },
    guards: {
      isUnanswered: ({ context }) => ports.store.read('phoneAnswered') !== context.token,
      isMistyped: ({ context }) => dialableOf(context.phone) === null,
      lacksConsent: () => lacksConsent(ports),
    },
    actions: {
      takePhone: assign((_, phone: string) => ({ phone, problem: null })),
      explain: assign((_, problem: string | null) => ({ problem })),
      rememberAnswer: ({ context }) => ports.store.write('phoneAnswered', context.token),
    },
  }).createMachine({
    id: 'phoneOffer',
    context: ({ input }) => ({ ...input, phone: '', problem: null }),
    initial: 'idle',
    states: {
      idle: { on: { 'assistant.spoke': { guard: 'isUnanswered', target: 'checking' } } },
      checking: {
        on: { 'assistant.spoke': { target: 'checking', reenter: true } },
        invoke: {
          id: 'check',
          src: 'check',
          input: ({ context }) => context,
          onDone: [{ guard: ({ event }) => event.output, target: 'offered' }, { target: 'idle' }],
          onError: [
            { guard: ({ event }) => isUnreachable(failureOf(event.error)), target: 'unanswered' },
            { target: 'idle' },
          ],
        },
      },
      unanswered: { after: { retryPause: 'checking' } },
      offered: {
        on: {
          'phone.change': { actions: { type: 'takePhone', params: ({ event }) => event.phone } },
          'phone.submit': [
            { guard: 'isMistyped', actions: { type: 'explain', params: text.phone.mistyped } },
            { guard: 'lacksConsent', actions: { type: 'explain', params: text.consent.needed } },
            { target: 'sending', actions: { type: 'explain', params: null } },
          ],
          'offer.dismiss': { target: 'closed', actions: 'rememberAnswer' },
        },
      },
      sending: {
        invoke: {
          id: 'send',
          src: 'send',
          input: ({ context }) => context,
          onDone: {
            target: 'thanked',
            actions: [{ type: 'takePhone', params: ({ event }) => event.output }, 'rememberAnswer'],
          },
          onError: {
            target: 'offered',
            actions: {
              type: 'explain',
              params: ({ event }) => describeFailure(failureOf(event.error)),
            },
          },
        },
      },
      thanked: { on: { 'offer.dismiss': 'closed' } },
      closed: {},
    },
  });

export type PhoneOfferRef = ActorRefFrom<ReturnType<typeof createPhoneOfferMachine>>;
