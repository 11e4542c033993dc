import {
  assertEvent,
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  raise,
  sendTo,
  setup,
  stateIn,
  type ActorRefFrom,
} from 'xstate';
import { failureOf, type Failure } from '../../model/failure';
import { failureToast } from '../../model/failure.text';
import type { Parent } from '../../../browser/parent';
import type { PageEvent } from '../../model/ports/browser';
import type { InExtended } from '../../model/ports/ports';
import type { Credentials, Session } from '../../model/ports/shop';
import { sessionText as text } from './session.text';

export type SessionReport =
  | { type: 'session.ended' }
  | { type: 'session.opened' }
  | { type: 'operator.identified'; operatorId: string | null };

interface Context {
  parent: Parent<SessionReport>;
  /** Who is signed in, or was until the session ended. */
  operatorName: string | null;
  /**
   * So is this computer, until there is an account. It only decides which controls are drawn, and
   * is false until the server has said.
   */
  isOwner: boolean;
  failure: Failure | null;
  /** Until the first check ends, the account last used here is only taken to be the present one. */
  isPresumed: boolean;
}

type Event =
  | PageEvent
  | { type: 'session.check' }
  | { type: 'session.checked'; session: Session }
  /** Carries a function, so that no snapshot or inspector ever holds the password. */
  | { type: 'session.signIn'; credentials: () => Credentials }
  | { type: 'session.signOut' };

/**
 * Knows whether the server lets this browser in, and signs it in and out. The app starts as if it
 * does, so that the chats do not wait for this answer. Tells the app when access ends and returns,
 * and whose it is.
 */
export const createSessionMachine = ({
  extended,
  page,
  notify,
  writers,
}: InExtended<'page' | 'notify' | 'writers'>) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      expiry: fromCallback(({ sendBack }) =>
        extended.session.watchExpiry(() => sendBack({ type: 'session.check' })),
      ),
      page: fromCallback(({ sendBack }) => page.watch(sendBack)),
      readSession: fromPromise<Session>(({ signal }) => extended.session.read(signal)),
      signIn: fromPromise<Session, () => Credentials>(({ input }) =>
        extended.session.signIn(input()),
      ),
      signOut: fromPromise<void>(() => extended.session.signOut()),
    },
    delays: { retryPause: 5_000, otherTabsInterval: 5_000 },
    guards: {
      isSignedOut: stateIn({ access: 'signedOut' }),
      mustSignIn: (_, { required, operator }: Session) => required && operator === null,
    },
    actions: {
      raiseChecked: raise((_, session: Session) => ({ type: 'session.checked' as const, session })),
      takeOperator: enqueueActions(({ context, enqueue }, { operator }: Session) => {
        enqueue.assign({
          operatorName: operator?.name ?? null,
          isOwner: operator?.role !== 'operator',
          failure: null,
        });
        enqueue.sendTo(context.parent, {
          type: 'operator.identified',
          operatorId: operator?.id ?? null,
        });
      }),
      takeFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      stopPresuming: assign({ isPresumed: false }),
      forgetFailure: assign({ failure: null }),
      reportEnd: sendTo(({ context }) => context.parent, { type: 'session.ended' }),
      reportOpening: sendTo(({ context }) => context.parent, { type: 'session.opened' }),
      toastFailure: (_, { error }: { error: unknown }) =>
        notify(failureToast(text.signOutFailed, error)),
    },
  }).createMachine({
    id: 'session',
    context: ({ input }) => ({
      ...input,
      operatorName: null,
      isOwner: false,
      failure: null,
      isPresumed: writers.current() !== null,
    }),
    invoke: [
      { id: 'expiry', src: 'expiry' },
      { id: 'page', src: 'page' },
    ],
    type: 'parallel',
    states: {
      check: {
        initial: 'asking',
        on: { 'session.check': '.asking', 'session.checked': '.idle' },
        states: {
          asking: {
            invoke: {
              id: 'readSession',
              src: 'readSession',
              onDone: { actions: { type: 'raiseChecked', params: ({ event }) => event.output } },
              onError: 'unanswered',
            },
          },
          unanswered: { entry: 'stopPresuming', after: { retryPause: 'asking' } },
          // Another tab may sign in, and its cookie is this tab's too.
          idle: {
            entry: 'stopPresuming',
            after: { otherTabsInterval: { guard: 'isSignedOut', target: 'asking' } },
            on: { 'page.shown': { guard: 'isSignedOut', target: 'asking' } },
          },
        },
      },

      access: {
        initial: 'granted',
        states: {
          granted: {
            on: {
              'session.checked': [
                {
                  guard: { type: 'mustSignIn', params: ({ event }) => event.session },
                  target: 'signedOut',
                },
                { actions: { type: 'takeOperator', params: ({ event }) => event.session } },
              ],
              'session.signOut': 'signingOut',
            },
          },
          signingOut: {
            invoke: {
              id: 'signOut',
              src: 'signOut',
              onDone: { target: 'signedOut', actions: assign({ operatorName: null }) },
              onError: {
                target: 'granted',
                actions: { type: 'toastFailure', params: ({ event }) => event },
              },
            },
          },
          signedOut: {
            entry: 'reportEnd',
            on: {
              'session.checked': [
                { guard: { type: 'mustSignIn', params: ({ event }) => event.session } },
                {
                  target: 'granted',
                  actions: [
                    { type: 'takeOperator', params: ({ event }) => event.session },
                    'reportOpening',
                  ],
                },
              ],
            },
            initial: 'filling',
            states: {
              filling: { on: { 'session.signIn': 'signingIn' } },
              signingIn: {
                entry: 'forgetFailure',
                invoke: {
                  id: 'signIn',
                  src: 'signIn',
                  input: ({ event }) => {
                    assertEvent(event, 'session.signIn');
                    return event.credentials;
                  },
                  onDone: {
                    target: 'filling',
                    actions: { type: 'raiseChecked', params: ({ event }) => event.output },
                  },
                  onError: {
                    target: 'filling',
                    actions: { type: 'takeFailure', params: ({ event }) => event },
                  },
                },
              },
            },
          },
        },
      },
    },
  });

export type SessionRef = ActorRefFrom<ReturnType<typeof createSessionMachine>>;
