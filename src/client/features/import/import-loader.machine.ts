import {
  assign,
  fromPromise,
  setup,
  stopChild,
  type ActorRefFrom,
  type ProvidedActor,
  type Spawner,
} from 'xstate';
import type { ImportSubject, Spreadsheet } from '../../model/ports/imports';
import type { InExtended } from '../../model/ports/ports';
import { notLoadedToast } from './import-tools.text';
import type { ImporterMachine, ImporterRef } from './importer.machine';

interface Context {
  subject: ImportSubject;
  importer: ImporterRef | null;
}

type Event =
  | { type: 'import.open'; subject: ImportSubject }
  | { type: 'import.closed' }
  | { type: 'spreadsheet.download'; spreadsheet: Spreadsheet };

/** Fetches the import's code when the owner asks for it, and keeps an importer until she is done. */
export const createImportLoaderMachine = ({ extended, notify }: InExtended<'notify'>) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      loadCode: fromPromise<ImporterMachine, ImportSubject>(async ({ input }) => {
        const [{ createImporterMachine }, port] = await Promise.all([
          import('./importer.machine'),
          extended.imports.load(input),
        ]);
        return createImporterMachine(port);
      }),
    },
    actions: {
      toastFailure: () => notify(notLoadedToast),
    },
  }).createMachine({
    id: 'importLoader',
    context: { subject: 'products', importer: null },
    on: {
      'spreadsheet.download': {
        actions: ({ event }) => extended.imports.download(event.spreadsheet),
      },
    },
    initial: 'closed',
    states: {
      closed: {
        on: {
          'import.open': {
            target: 'loading',
            actions: assign({ subject: ({ event }) => event.subject }),
          },
        },
      },
      loading: {
        invoke: {
          id: 'loadCode',
          src: 'loadCode',
          input: ({ context }) => context.subject,
          onDone: {
            target: 'open',
            actions: assign({
              importer: ({ event, spawn, self }) =>
                (spawn as unknown as Spawner<ProvidedActor>)(event.output, {
                  id: 'importer',
                  input: { parent: self },
                }),
            }),
          },
          onError: { target: 'closed', actions: 'toastFailure' },
        },
      },
      open: {
        exit: [stopChild('importer'), assign({ importer: null })],
        on: { 'import.closed': 'closed' },
      },
    },
  });

export type ImportLoaderRef = ActorRefFrom<ReturnType<typeof createImportLoaderMachine>>;
