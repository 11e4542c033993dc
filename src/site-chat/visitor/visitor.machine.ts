import { assign, enqueueActions, fromPromise, setup, waitFor, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../browser/parent';
import { isUnknownVisitor, type Ports } from '../model/ports';

/** `returned` is for a token that was stored before the page opened. */
export type VisitorReport = { type: 'visitor.returned' | 'visitor.identified'; token: string };

interface Context {
  parent: Parent<VisitorReport>;
  token: string;
  name: string;
  /** Why the last registration failed. */
  error?: unknown;
}

type Event =
  | { type: 'name.change'; name: string }
  | { type: 'visitor.identify' }
  | { type: 'token.reject'; token: string };

/**
 * Owns who the visitor is: their name and their token. It registers them when a request first needs
 * a token, and tells the visit of each new one. Storage is asked every time, as another tab may have
 * begun the conversation meanwhile.
 */
export const createVisitorMachine = ({ shop, store, newId }: Ports) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      register: fromPromise<void>(async ({ signal }) => {
        // Stored first, so that a retry after a lost reply, a reload or another tab is no new visitor.
        const secret = store.read('secret') || newId();
        store.write('secret', secret);
        const token = await shop.register(store.read('name'), secret, signal);
        if (!store.read('token')) store.write('token', token);
        store.write('secret', '');
      }),
    },
    guards: {
      hasStoredToken: () => store.read('token') !== '',
      isTokenOutdated: ({ context }) => context.token !== store.read('token'),
      isOwnToken: ({ context, event }) => 'token' in event && event.token === context.token,
    },
    actions: {
      keepName: enqueueActions(({ enqueue }, { name }: { name: string }) => {
        enqueue.assign({ name });
        enqueue(() => store.write('name', name));
      }),
      takeStoredToken: enqueueActions(({ context, enqueue }, type: VisitorReport['type']) => {
        const token = store.read('token');
        enqueue.assign({ token });
        enqueue.sendTo(context.parent, { type, token });
      }),
      // Another tab may have stored a good token since this one was refused.
      eraseToken: ({ context }) => {
        if (store.read('token') === context.token) store.write('token', '');
      },
      noteError: assign((_, { error }: { error: unknown }) => ({ error })),
    },
  }).createMachine({
    id: 'visitor',
    context: ({ input }) => ({ ...input, token: '', name: store.read('name') }),
    on: { 'name.change': { actions: { type: 'keepName', params: ({ event }) => event } } },
    initial: 'arriving',
    states: {
      arriving: {
        always: [
          {
            guard: 'hasStoredToken',
            target: 'known',
            actions: { type: 'takeStoredToken', params: 'visitor.returned' },
          },
          { target: 'stranger' },
        ],
      },
      stranger: { on: { 'visitor.identify': 'identifying' } },
      identifying: {
        always: [
          {
            guard: 'hasStoredToken',
            target: 'known',
            actions: { type: 'takeStoredToken', params: 'visitor.identified' },
          },
          { target: 'registering' },
        ],
      },
      registering: {
        invoke: {
          id: 'register',
          src: 'register',
          onDone: 'identifying',
          onError: {
            target: 'stranger',
            actions: { type: 'noteError', params: ({ event }) => event },
          },
        },
      },
      known: {
        on: {
          'visitor.identify': { guard: 'isTokenOutdated', target: 'identifying' },
          'token.reject': {
            guard: 'isOwnToken',
            target: 'stranger',
            actions: 'eraseToken',
          },
        },
      },
    },
  });

export type VisitorRef = ActorRefFrom<ReturnType<typeof createVisitorMachine>>;

/** Makes a request in the visitor's name. A token that the shop turns down is replaced, once. */
export async function asVisitor<Reply>(
  visitor: VisitorRef,
  signal: AbortSignal,
  request: (token: string) => Promise<Reply>,
): Promise<Reply> {
  async function identify(): Promise<string> {
    visitor.send({ type: 'visitor.identify' });
    const settled = await waitFor(visitor, (now) => !now.matches('registering'), { signal });
    signal.throwIfAborted();
    if (!settled.matches('known')) throw settled.context.error;
    return settled.context.token;
  }

  const token = await identify();
  try {
    return await request(token);
  } catch (error) {
    if (!isUnknownVisitor(error)) throw error;
    visitor.send({ type: 'token.reject', token });
    return request(await identify());
  }
}
