import { setTimeout as sleep } from 'node:timers/promises';

const redeliveryMs = 50;

export interface Push {
  body: string;
  headers: Record<string, string>;
}

/** Posts webhooks in order, each again and again until it is answered with a 200. */
interface Pusher {
  /** Pushes given together are posted at the same moment. */
  push(...pushes: Push[]): void;
  unconfirmed(): number;
  close(): void;
}

/** `target` is asked before each try; while it has no URL, pushes wait. */
export function createPusher(target: () => string | undefined): Pusher {
  const closing = new AbortController();
  let queue: Promise<unknown> = Promise.resolve();
  let unconfirmed = 0;

  async function isAccepted({ body, headers }: Push): Promise<boolean> {
    const url = target();
    if (!url) return false;
    try {
      const reply = await fetch(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...headers },
        body,
        signal: AbortSignal.any([closing.signal]),
      });
      await reply.arrayBuffer();
      return reply.status === 200;
    } catch {
      return false;
    }
  }

  async function deliver(push: Push): Promise<void> {
    while (!(await isAccepted(push))) {
      if (closing.signal.aborted) return;
      await sleep(redeliveryMs);
    }
    unconfirmed--;
  }

  return {
    push(...pushes) {
      unconfirmed += pushes.length;
      queue = queue.then(() => Promise.all(pushes.map(deliver)));
    },
    unconfirmed: () => unconfirmed,
    close: () => closing.abort(),
  };
}
