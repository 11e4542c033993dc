import {
  assign,
  fromPromise,
  setup,
  type ActorRefFrom,
  type AnyStateMachine,
  type InputFrom,
  type ProvidedActor,
  type Spawner,
} from 'xstate';

/** Fetches the code of a screen's machine, and runs that machine for as long as it runs itself. */
export const createLazyScreenMachine = <Machine extends AnyStateMachine>(
  load: () => Promise<Machine>,
) =>
  setup({
    types: {
      input: {} as { input: InputFrom<Machine> },
      context: {} as { input: InputFrom<Machine>; screen: ActorRefFrom<Machine> | null },
      events: {} as { type: 'screen.retry' },
    },
    actors: { load: fromPromise<AnyStateMachine>(() => load()) },
  }).createMachine({
    id: 'lazyScreen',
    context: ({ input }) => ({ ...input, screen: null }),
    initial: 'loading',
    states: {
      loading: {
        invoke: {
          id: 'load',
          src: 'load',
          onDone: {
            target: 'loaded',
            actions: assign({
              screen: ({ context: { input }, event: { output }, spawn }) =>
                // XState's types allow an id only for logic that `setup` already holds.
                (spawn as unknown as Spawner<ProvidedActor>)(output, {
                  id: output.id,
                  input,
                }) as ActorRefFrom<Machine>,
            }),
          },
          onError: 'failed',
        },
      },
      failed: { on: { 'screen.retry': 'loading' } },
      loaded: {},
    },
  });

export type LazyScreenRef<Machine extends AnyStateMachine> = ActorRefFrom<
  ReturnType<typeof createLazyScreenMachine<Machine>>
>;
