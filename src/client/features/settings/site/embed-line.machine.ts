import { fromPromise, setup, type ActorRefFrom } from 'xstate';
import type { SitePort } from '../../../model/ports/site';

/** Who can reach the server at its address. */
export type Reach = 'computer' | 'network' | 'insecure' | 'anyone';

export function reachOf(address: string): Reach {
  const { protocol, hostname } = new URL(address);
  if (/^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) return 'computer';
  const isPrivate = /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}$|^[^.:]+(\.local)?$/;
  if (isPrivate.test(hostname)) return 'network';
  return protocol === 'https:' ? 'anyone' : 'insecure';
}

/** Owns the line that puts the chat on a site, and its copying. */
export const createEmbedLineMachine = (site: SitePort) =>
  setup({
    types: {
      context: {} as { address: string; line: string },
      events: {} as { type: 'line.copy' },
    },
    actors: { copy: fromPromise<void, string>(({ input }) => site.copy(input)) },
    delays: { noticed: 3_000 },
  }).createMachine({
    id: 'embedLine',
    context: () => ({
      address: site.address,
      line: `<script src="${site.address}/widget.js" async></script>`,
    }),
    on: { 'line.copy': '.copying' },
    initial: 'idle',
    states: {
      idle: {},
      copying: {
        invoke: {
          id: 'copy',
          src: 'copy',
          input: ({ context }) => context.line,
          onDone: 'copied',
          onError: 'refused',
        },
      },
      copied: { after: { noticed: 'idle' } },
      refused: {},
    },
  });

export type EmbedLineRef = ActorRefFrom<ReturnType<typeof createEmbedLineMachine>>;
