import {
  assign,
  enqueueActions,
  fromPromise,
  setup,
  type ActorRefFrom,
  type ProvidedActor,
  type Spawner,
} from 'xstate';
import type { Parent } from '../../../browser/parent';
import type { InExtended, Ports } from '../../model/ports/ports';
import type { Section } from '../../model/route';
import type { SettingsMachine, SettingsRef, SettingsReport } from './settings.machine';

interface Context {
  parent: Parent<SettingsReport>;
  section: Section | undefined;
  settings: SettingsRef | null;
}

type Event =
  | { type: 'settings.show'; section: Section | undefined }
  | { type: 'settings.hide' | 'settings.refresh' | 'settings.retry' | 'settings.close' };

/**
 * Fetches the code of Settings when it is first shown, so that no other screen pays for it. From
 * then on it passes the app's commands along, until the operator signs out.
 */
export const createSettingsLoaderMachine = (ports: Ports & InExtended) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      loadCode: fromPromise<SettingsMachine>(async () => {
        const [{ createSettingsMachine }, settings] = await Promise.all([
          import('./settings.machine'),
          ports.extended.loadSettings(),
        ]);
        return createSettingsMachine({ ...ports, settings });
      }),
    },
    actions: {
      takeSection: assign(({ event }) =>
        event.type === 'settings.show' ? { section: event.section } : {},
      ),
      passOn: enqueueActions(({ context, event, enqueue }) => {
        if (context.settings) enqueue.sendTo(context.settings, event);
      }),
      stopSettings: enqueueActions(({ enqueue }) => {
        enqueue.stopChild('settings');
        enqueue.assign({ settings: null });
      }),
    },
  }).createMachine({
    id: 'settingsLoader',
    context: ({ input }) => ({ ...input, section: undefined, settings: null }),
    on: { 'settings.close': '.idle' },
    initial: 'idle',
    states: {
      idle: { on: { 'settings.show': { target: 'loading', actions: 'takeSection' } } },
      loading: {
        invoke: {
          id: 'loadCode',
          src: 'loadCode',
          onDone: {
            target: 'loaded',
            actions: assign({
              settings: ({ context: { parent, section }, event, spawn }) =>
                // XState's types allow an id only for logic that `setup` already holds.
                (spawn as unknown as Spawner<ProvidedActor>)(event.output, {
                  id: 'settings',
                  input: { parent, section },
                }),
            }),
          },
          onError: 'failed',
        },
        on: { 'settings.show': { actions: 'takeSection' }, 'settings.hide': 'idle' },
      },
      failed: {
        on: { 'settings.retry': 'loading', 'settings.refresh': 'loading', 'settings.hide': 'idle' },
      },
      loaded: {
        exit: 'stopSettings',
        on: {
          'settings.show': { actions: 'passOn' },
          'settings.hide': { actions: 'passOn' },
          'settings.refresh': { actions: 'passOn' },
        },
      },
    },
  });

export type SettingsLoaderRef = ActorRefFrom<ReturnType<typeof createSettingsLoaderMachine>>;
