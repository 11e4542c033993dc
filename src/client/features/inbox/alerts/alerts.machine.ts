import {
  assign,
  forwardTo,
  fromCallback,
  fromPromise,
  sendTo,
  setup,
  type ActorRefFrom,
} from 'xstate';
import type { Chat } from '../../../model/chat';
import type { Parent } from '../../../model/parent';
import type { AlertSettings } from '../../../model/ports/browser';
import type { Ports } from '../../../model/ports/ports';
import { createBellMachine, type BellReport } from './bell.machine';

export type AlertsReport = BellReport;

interface Context {
  parent: Parent<AlertsReport>;
  settings: AlertSettings;
}

type Event =
  | { type: 'dialog.open' }
  | { type: 'dialog.close' }
  | { type: 'sound.set'; isOn: boolean }
  | { type: 'desktop.set'; isOn: boolean }
  | { type: 'settings.changed'; settings: AlertSettings }
  | { type: 'wait.began'; chat: Chat }
  | AlertsReport;

/** Owns the sound and desktop settings and their dialog, and hands new waits to the bell. */
export const createAlertsMachine = ({ alerts, newId }: Pick<Ports, 'alerts' | 'newId'>) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      otherTabs: fromCallback(({ sendBack }) =>
        alerts.watch((settings) => sendBack({ type: 'settings.changed', settings })),
      ),
      bell: createBellMachine({ alerts }),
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
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: AlertsReport) => report,
      ),
    },
  }).createMachine({
    id: 'alerts',
    context: ({ input }) => ({ ...input, settings: alerts.read() }),
    invoke: [
      { id: 'otherTabs', src: 'otherTabs' },
      { id: 'bell', src: 'bell', input: ({ self }) => ({ parent: self }) },
    ],
    on: {
      'wait.began': { actions: forwardTo('bell') },
      'alert.opened': { actions: { type: 'report', params: ({ event }) => event } },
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
                  guard: { type: 'isTrue', params: ({ event }) => event.output },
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
