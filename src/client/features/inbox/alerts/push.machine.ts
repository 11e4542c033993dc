import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';
import type { PushOutcome, PushPreferences } from '../../../../contract/push';
import { withEvent, withOutput } from '../../../model/actors';
import { failureOf, type Failure } from '../../../model/failure';
import { required } from '../../../model/ports/ports';
import type { PushObstacle, PushPort, PushSettings } from '../../../model/ports/push';

type Changes = Partial<PushPreferences>;

interface Context {
  parent: Parent<{ type: 'desktop.set'; isOn: boolean }>;
  settings: PushSettings | null;
  /** What she has changed since the dialog opened. Each save sends it all, so none is skipped. */
  changes: Changes;
  obstacle: PushObstacle | null;
  outcome: PushOutcome | null;
  failure: Failure | null;
  saveFailure: Failure | null;
}

type Event =
  | { type: 'push.retry' | 'push.turnOn' | 'push.turnOff' | 'push.test' }
  | { type: 'preferences.change'; changes: Changes }
  | { type: 'preferences.retry' };

/** Whether both times are typed in full, and differ. */
export const hasGoodQuietHours = ({ quietHours }: Changes): boolean =>
  !quietHours || new Set(['', quietHours.from, quietHours.to]).size === 3;

/**
 * Web Push in the alerts dialog: this device's subscription, its test, and the operator's choices,
 * which are saved as she makes them. It tells its parent to drop the page's own notifications once
 * pushes replace them.
 */
export const createPushMachine = (push: PushPort) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      read: fromPromise<PushSettings | null>(({ signal }) => push.read(signal)),
      turnOn: fromPromise<PushObstacle | null, string>(({ input }) => push.turnOn(input)),
      turnOff: fromPromise(() => push.turnOff()),
      sendTest: fromPromise<PushOutcome>(() => push.sendTest()),
      save: fromPromise<void, Changes>(({ input }) => push.change(input)),
    },
    guards: {
      isNull: (_, output: unknown) => output === null,
      isOn: ({ context }) => context.settings?.isOn === true,
      hasObstacle: ({ context: { obstacle } }) => obstacle !== null && obstacle !== 'denied',
      isGone: (_, { outcome }: PushOutcome) => outcome === 'gone',
    },
    actions: {
      takeSettings: assign((_, settings: PushSettings | null) => ({
        settings,
        obstacle: settings?.obstacle ?? null,
      })),
      takeObstacle: assign((_, obstacle: PushObstacle | null) => ({ obstacle })),
      takeOutcome: assign((_, outcome: PushOutcome) => ({ outcome })),
      takeFailure: assign((_, { error }: { error: unknown }) => ({ failure: failureOf(error) })),
      forgetLastTry: assign({ obstacle: null, outcome: null, failure: null }),
      takeChanges: assign(({ context }, { changes }: { changes: Changes }) => ({
        changes: { ...context.changes, ...changes },
      })),
      takeSaveFailure: assign((_, { error }: { error: unknown }) => ({
        saveFailure: failureOf(error),
      })),
      forgetSaveFailure: assign({ saveFailure: null }),
      dropDesktop: sendTo(({ context }) => context.parent, { type: 'desktop.set', isOn: false }),
    },
  }).createMachine({
    id: 'push',
    context: ({ input }) => ({
      ...input,
      settings: null,
      changes: {},
      obstacle: null,
      outcome: null,
      failure: null,
      saveFailure: null,
    }),
    initial: 'loading',
    states: {
      loading: {
        entry: 'forgetLastTry',
        invoke: {
          id: 'read',
          src: 'read',
          onDone: [
            { guard: withOutput('isNull'), target: 'noAccount' },
            { target: 'loaded', actions: withOutput('takeSettings') },
          ],
          onError: { target: 'failed', actions: withEvent('takeFailure') },
        },
      },
      failed: { on: { 'push.retry': 'loading' } },
      noAccount: {},
      loaded: {
        type: 'parallel',
        states: {
          device: {
            initial: 'checking',
            states: {
              checking: {
                always: [
                  { guard: 'isOn', target: 'on' },
                  { guard: 'hasObstacle', target: 'impossible' },
                  { target: 'off' },
                ],
              },
              impossible: {},
              off: { on: { 'push.turnOn': 'turningOn' } },
              turningOn: {
                entry: 'forgetLastTry',
                invoke: {
                  id: 'turnOn',
                  src: 'turnOn',
                  input: ({ context }) => required(context.settings?.publicKey),
                  onDone: [
                    { guard: withOutput('isNull'), target: 'on' },
                    { target: 'off', actions: withOutput('takeObstacle') },
                  ],
                  onError: { target: 'off', actions: withEvent('takeFailure') },
                },
              },
              on: {
                entry: 'dropDesktop',
                initial: 'idle',
                on: { 'push.turnOff': 'turningOff' },
                states: {
                  idle: { on: { 'push.test': 'testing' } },
                  testing: {
                    entry: 'forgetLastTry',
                    invoke: {
                      id: 'sendTest',
                      src: 'sendTest',
                      onDone: [
                        {
                          guard: withOutput('isGone'),
                          target: '#push.loaded.device.off',
                          actions: withOutput('takeOutcome'),
                        },
                        { target: 'idle', actions: withOutput('takeOutcome') },
                      ],
                      onError: { target: 'idle', actions: withEvent('takeFailure') },
                    },
                  },
                },
              },
              turningOff: {
                entry: 'forgetLastTry',
                invoke: {
                  id: 'turnOff',
                  src: 'turnOff',
                  onDone: 'off',
                  onError: { target: 'on', actions: withEvent('takeFailure') },
                },
              },
            },
          },
          preferences: {
            initial: 'saved',
            on: {
              'preferences.change': { target: '.saving', actions: withEvent('takeChanges') },
            },
            states: {
              saved: {},
              saving: {
                invoke: {
                  id: 'save',
                  src: 'save',
                  // Half-typed quiet hours stay in their fields, and hold up nothing else.
                  input: ({ context: { changes } }) =>
                    hasGoodQuietHours(changes) ? changes : { ...changes, quietHours: undefined },
                  onDone: 'saved',
                  onError: { target: 'failed', actions: withEvent('takeSaveFailure') },
                },
              },
              failed: { exit: 'forgetSaveFailure', on: { 'preferences.retry': 'saving' } },
            },
          },
        },
      },
    },
  });

export type PushRef = ActorRefFrom<ReturnType<typeof createPushMachine>>;
