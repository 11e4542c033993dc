import { assign, fromPromise, raise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';
import type { ConnectionName, LlmProvider } from '../../../../contract/connections';
import { withEvent, withOutput } from '../../../model/actors';
import { failureOf, type Failure } from '../../../model/failure';
import type {
  AccountChange,
  Connection,
  ConnectionFields,
  ModelCheck,
} from '../../../model/ports/connections';
import type { InSettings } from '../shop-form.machine';

export type ConnectionReport = { type: 'connection.changed'; connection: Connection };

/** A function, so that no snapshot or inspector ever holds a token. */
type ReadFields = () => ConnectionFields;

interface Input {
  parent: Parent<ConnectionReport>;
  name: ConnectionName;
}

interface Context extends Input {
  /** What is being checked, kept in case the owner chooses to take the bot over. */
  fields: ReadFields | null;
  failure: Failure | null;
  /** The model's preset, once one is picked. */
  provider: LlmProvider | null;
  check: ModelCheck | null;
  /** To one of Telegram's personal accounts, while it is confirmed or saved. */
  change: AccountChange | null;
}

type Event =
  | { type: 'connection.submit'; fields: ReadFields }
  | { type: 'account.change'; change: AccountChange }
  | { type: 'account.revoke'; id: string }
  | { type: 'provider.pick'; provider: LlmProvider }
  | { type: 'form.open' | 'form.close' | 'connection.disconnect' | 'model.check' }
  | { type: 'choice.confirm' | 'choice.cancel' };

/** The kind of cure that the server's refusal gives. */
export const reasonOf = (failure: Failure | null): string | undefined =>
  failure?.kind === 'http' ? failure.reason : undefined;

/**
 * One messenger's card, or the model's. It connects, disconnects and checks, asking first whenever
 * something would stop working, and tells the list what the server answered.
 */
export const createConnectionMachine = ({ settings: { connections } }: InSettings) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      connect: fromPromise<Connection, Context>(({ input }) =>
        connections.connect(input.name, input.fields?.() ?? {}),
      ),
      disconnect: fromPromise<Connection, ConnectionName>(({ input }) =>
        connections.disconnect(input),
      ),
      changeAccount: fromPromise<Connection, Context>(({ input }) =>
        connections.changeAccount(input.change!),
      ),
      checkModel: fromPromise<ModelCheck>(({ signal }) => connections.checkModel(signal)),
    },
    guards: {
      isModel: ({ context }) => context.name === 'model',
      isWebhookInTheWay: (_, { error }: { error: unknown }) =>
        reasonOf(failureOf(error)) === 'webhook',
    },
    actions: {
      takeFailure: assign((_, { error }: { error: unknown }) => ({ failure: failureOf(error) })),
      forgetOutcome: assign({ failure: null, check: null }),
      agreeToTakeOver: assign(({ context: { fields } }) => ({
        fields: () => ({ ...fields?.(), takeOver: true }),
      })),
      report: sendTo(
        ({ context }) => context.parent,
        (_, connection: Connection): ConnectionReport => ({
          type: 'connection.changed',
          connection,
        }),
      ),
      closeForm: raise({ type: 'form.close' }),
    },
  }).createMachine({
    id: 'connectionCard',
    context: ({ input }) => ({
      ...input,
      fields: null,
      failure: null,
      provider: null,
      check: null,
      change: null,
    }),
    type: 'parallel',
    states: {
      // Of what is connected already. What is not always shows its form.
      form: {
        initial: 'closed',
        on: {
          'provider.pick': {
            actions: assign(({ event }) => ({ provider: event.provider, failure: null })),
          },
          'form.close': {
            target: '.closed',
            actions: ['forgetOutcome', assign({ provider: null })],
          },
        },
        states: {
          closed: { on: { 'form.open': { target: 'open', actions: 'forgetOutcome' } } },
          open: {},
        },
      },

      request: {
        initial: 'idle',
        states: {
          idle: {
            entry: assign({ fields: null, change: null }),
            on: {
              'connection.submit': {
                target: 'connecting',
                actions: assign({ fields: ({ event }) => event.fields, check: null }),
              },
              'connection.disconnect': { target: 'confirmingDisconnect', actions: 'forgetOutcome' },
              'model.check': 'checking',
              'account.change': {
                target: 'changingAccount',
                actions: assign({ change: ({ event }) => event.change }),
              },
              'account.revoke': {
                target: 'confirmingRevoke',
                actions: assign({ change: ({ event: { id } }) => ({ id, approval: 'declined' }) }),
              },
            },
          },
          connecting: {
            invoke: {
              id: 'connect',
              src: 'connect',
              input: ({ context }) => context,
              onDone: [
                {
                  guard: 'isModel',
                  target: 'checking',
                  actions: [withOutput('report'), 'closeForm'],
                },
                { target: 'idle', actions: [withOutput('report'), 'closeForm'] },
              ],
              onError: [
                {
                  guard: withEvent('isWebhookInTheWay'),
                  target: 'confirmingTakeOver',
                  actions: withEvent('takeFailure'),
                },
                { target: 'idle', actions: withEvent('takeFailure') },
              ],
            },
          },
          confirmingTakeOver: {
            on: {
              'choice.confirm': { target: 'connecting', actions: 'agreeToTakeOver' },
              'choice.cancel': 'idle',
            },
          },
          checking: {
            entry: 'forgetOutcome',
            invoke: {
              id: 'checkModel',
              src: 'checkModel',
              onDone: { target: 'idle', actions: assign({ check: ({ event }) => event.output }) },
              onError: { target: 'idle', actions: withEvent('takeFailure') },
            },
            on: { 'form.open': 'idle', 'connection.disconnect': 'confirmingDisconnect' },
          },
          confirmingRevoke: {
            on: { 'choice.confirm': 'changingAccount', 'choice.cancel': 'idle' },
          },
          changingAccount: {
            entry: 'forgetOutcome',
            invoke: {
              id: 'changeAccount',
              src: 'changeAccount',
              input: ({ context }) => context,
              onDone: { target: 'idle', actions: withOutput('report') },
              onError: { target: 'idle', actions: withEvent('takeFailure') },
            },
          },
          confirmingDisconnect: {
            on: { 'choice.confirm': 'disconnecting', 'choice.cancel': 'idle' },
          },
          disconnecting: {
            invoke: {
              id: 'disconnect',
              src: 'disconnect',
              input: ({ context }) => context.name,
              onDone: { target: 'idle', actions: [withOutput('report'), 'closeForm'] },
              onError: { target: 'idle', actions: withEvent('takeFailure') },
            },
          },
        },
      },
    },
  });

export type ConnectionRef = ActorRefFrom<ReturnType<typeof createConnectionMachine>>;
