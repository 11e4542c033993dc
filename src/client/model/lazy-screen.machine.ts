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

/**
 * Fetches the code of a screen's machine, and runs that machine for as long as it runs itself. Once
 * one actor has the code, the next ones start with it, and their views are not drawn twice.
 */
export function createLazyScreenMachine<Machine extends AnyStateMachine>(
  load: () => Promise<Machine>,
) {
  let machine: AnyStateMachine | undefined;

  return setup({
    types: {
      input: {} as { input: InputFrom<Machine> },
      context: {} as { input: InputFrom<Machine>; screen: ActorRefFrom<Machine> | null },
      events: {} as { type: 'screen.retry' },
    },
    actors: { load: fromPromise(async () => void (machine = await load())) },
    guards: { hasCode: () => machine !== undefined },
  }).createMachine({
    id: 'lazyScreen',
    context: ({ input }) => ({ ...input, screen: null }),
    initial: 'starting',
    states: {
      // An actor that is invoked and left in one step would still be started, and never stopped.
      starting: { always: [{ guard: 'hasCode', target: 'loaded' }, 'loading'] },
      loading: {
        invoke: { id: 'load', src: 'load', onDone: 'loaded', onError: 'failed' },
      },
      failed: { on: { 'screen.retry': 'loading' } },
      loaded: {
        entry: assign({
          screen: ({ context: { input }, spawn }) =>
            // XState's types allow an id only for logic that `setup` already holds.
            (spawn as unknown as Spawner<ProvidedActor>)(machine!, {
              id: machine!.id,
              input,
            }) as ActorRefFrom<Machine>,
        }),
      },
    },
  });
}

export type LazyScreenRef<Machine extends AnyStateMachine> = ActorRefFrom<
  ReturnType<typeof createLazyScreenMachine<Machine>>
>;
