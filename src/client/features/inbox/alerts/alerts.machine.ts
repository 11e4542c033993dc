import { assign, fromCallback, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { withOutput } from '../../../model/actors';
import type { AlertSettings } from '../../../model/ports/browser';
import type { Ports } from '../../../model/ports/ports';

interface Context {
  settings: AlertSettings;
}

type Event =
  | { type: 'dialog.open' }
  | { type: 'dialog.close' }
  | { type: 'sound.set'; isOn: boolean }
  | { type: 'desktop.set'; isOn: boolean }
  | { type: 'settings.changed'; settings: AlertSettings };

/** Owns the sound and desktop settings and their dialog. */
export const createAlertsMachine = ({ alerts, newId }: Pick<Ports, 'alerts' | 'newId'>) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      otherTabs: fromCallback(({ sendBack }) =>
        alerts.watch((settings) => sendBack({ type: 'settings.changed', settings })),
      ),
      askPermission: fromPromise<boolean>(() => alerts.askPermission()),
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
