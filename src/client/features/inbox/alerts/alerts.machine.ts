import { assign, fromCallback, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { withOutput } from '../../../model/actors';
import { createLazyScreenMachine } from '../../../model/lazy-screen.machine';
import type { AlertSettings } from '../../../model/ports/browser';
import type { InExtended } from '../../../model/ports/ports';

interface Context {
  settings: AlertSettings;
}

type Event =
  | { type: 'dialog.open' }
  | { type: 'dialog.close' }
  | { type: 'sound.set'; isOn: boolean }
  | { type: 'desktop.set'; isOn: boolean }
  | { type: 'settings.changed'; settings: AlertSettings };

/** Owns the sound and desktop settings and their dialog, where it also runs the push settings. */
export const createAlertsMachine = ({ alerts, newId, extended }: InExtended<'alerts' | 'newId'>) =>
  setup({
    types: { context: {} as Context, events: {} as Event, children: {} as { push: 'push' } },
    actors: {
      otherTabs: fromCallback(({ sendBack }) =>
        alerts.watch((settings) => sendBack({ type: 'settings.changed', settings })),
      ),
      askPermission: fromPromise<boolean>(() => alerts.askPermission()),
      push: createLazyScreenMachine(async () =>
        (await import('./push.machine')).createPushMachine(await extended.loadPush()),
      ),
    },
    guards: { isTrue: (_, value: boolean) => value },
    actions: {
      change: assign({
        settings: ({ context }, change: Partial<AlertSettings>) => ({
          ...context.settings,
          ...change,
        }),
      }),
      store: ({ context }) => alerts.write(context.settings),
      playSample: ({ context }) => {
        if (context.settings.sound) alerts.ring(newId());
      },
    },
  }).createMachine({
    id: 'alerts',
    context: () => ({ settings: alerts.read() }),
    invoke: { id: 'otherTabs', src: 'otherTabs' },
    on: {
      'settings.changed': { actions: { type: 'change', params: ({ event }) => event.settings } },
    },
    initial: 'closed',
    states: {
      closed: { on: { 'dialog.open': 'open' } },
      open: {
        invoke: { id: 'push', src: 'push', input: ({ self }) => ({ input: { parent: self } }) },
        on: {
          'dialog.close': 'closed',
          'sound.set': {
            actions: [
              { type: 'change', params: ({ event }) => ({ sound: event.isOn }) },
              'store',
              'playSample',
            ],
          },
          'desktop.set': [
            { guard: { type: 'isTrue', params: ({ event }) => event.isOn }, target: '.asking' },
            { actions: [{ type: 'change', params: { desktop: false } }, 'store'] },
          ],
        },
        initial: 'idle',
        states: {
          idle: {},
          asking: {
            invoke: {
              id: 'askPermission',
              src: 'askPermission',
              onDone: [
                {
                  guard: withOutput('isTrue'),
                  target: 'idle',
                  actions: [{ type: 'change', params: { desktop: true } }, 'store'],
                },
                { target: 'refused' },
              ],
              onError: 'refused',
            },
          },
          refused: {},
        },
      },
    },
  });

export type AlertsRef = ActorRefFrom<ReturnType<typeof createAlertsMachine>>;
