import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { failureOf, type Failure } from '../../../model/failure';
import type { Backup, DataFacts } from '../../../model/ports/data';
import type { InSettings } from '../shop-form.machine';

interface Context {
  facts: DataFacts | null;
  failure: Failure | null;
  /** Of the backup that was last asked for. */
  backupId: string;
  backupFailure: Failure | null;
}

/** Owns the facts about the shop's disk, and follows one backup until the browser has it. */
export const createDataMachine = ({ settings: { data } }: InSettings) =>
  setup({
    types: {
      context: {} as Context,
      events: {} as { type: 'section.read' | 'backup.download' },
    },
    actors: {
      read: fromPromise<DataFacts>(({ signal }) => data.read(signal)),
      prepare: fromPromise<Backup>(() => data.prepareBackup()),
      check: fromPromise<Backup, string>(({ input, signal }) => data.checkBackup(input, signal)),
    },
    guards: { isReady: (_, backup: Backup) => backup.state === 'ready' },
    delays: { checkInterval: 500 },
    actions: {
      saveBackup: ({ context }) => data.saveBackup(context.backupId),
    },
  }).createMachine({
    id: 'data',
    context: { facts: null, failure: null, backupId: '', backupFailure: null },
    type: 'parallel',
    states: {
      facts: {
        on: { 'section.read': '.reading' },
        initial: 'idle',
        states: {
          idle: {},
          reading: {
            invoke: {
              id: 'read',
              src: 'read',
              onDone: {
                target: 'idle',
                actions: assign({ facts: ({ event }) => event.output, failure: null }),
              },
              onError: {
                target: 'idle',
                actions: assign({ failure: ({ event }) => failureOf(event.error) }),
              },
            },
          },
        },
      },
      backup: {
        initial: 'idle',
        states: {
          idle: { on: { 'backup.download': 'asking' } },
          asking: {
            tags: 'preparing',
            entry: assign({ backupFailure: null }),
            invoke: {
              id: 'prepare',
              src: 'prepare',
              onDone: {
                target: 'waiting',
                actions: assign({ backupId: ({ event }) => event.output.id }),
              },
              onError: {
                target: 'idle',
                actions: assign({ backupFailure: ({ event }) => failureOf(event.error) }),
              },
            },
          },
          waiting: { tags: 'preparing', after: { checkInterval: 'checking' } },
          checking: {
            tags: 'preparing',
            invoke: {
              id: 'check',
              src: 'check',
              input: ({ context }) => context.backupId,
              onDone: [
                {
                  guard: { type: 'isReady', params: ({ event }) => event.output },
                  target: 'saved',
                },
                { target: 'waiting' },
              ],
              onError: {
                target: 'idle',
                actions: assign({ backupFailure: ({ event }) => failureOf(event.error) }),
              },
            },
          },
          saved: { entry: 'saveBackup', on: { 'backup.download': 'asking' } },
        },
      },
    },
  });

export type DataRef = ActorRefFrom<ReturnType<typeof createDataMachine>>;
