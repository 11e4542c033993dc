import type { Fakes } from '../../support/client/fake-ports';
import { settled, type FakeRequest } from '../../support/client/fake-requests';
import type { ModelServer } from './model-server';

type Method = keyof ModelServer['replies'];

interface Flight {
  method: Method;
  request: FakeRequest<unknown[], unknown>;
  /** Set once the request has reached the server. */
  outcome?: { reply: unknown };
  /** Its tab has closed: it can still arrive, and nobody hears the reply. */
  isOrphaned?: boolean;
}

/** What lies between one tab after another and the server. Nothing in it moves until told to. */
export function network(server: ModelServer) {
  const known = new WeakSet<object>();
  let flights: Flight[] = [];
  let tab: Fakes | undefined;
  /** How much of the server's log the tab has been told of. */
  let told = 0;

  /** Oldest first. A cancelled request stays, since its reply may yet come. */
  function inFlight() {
    for (const method of Object.keys(server.replies) as Method[]) {
      for (const request of tab?.server[method].all ?? []) {
        if (!known.has(request)) flights.push({ method, request });
        known.add(request);
      }
    }
    return [...flights];
  }

  function arrive(flight: Flight) {
    const answer = server.replies[flight.method] as (...args: unknown[]) => unknown;
    flight.outcome ??= { reply: answer(...flight.request.args) };
    return flight.outcome.reply;
  }

  async function land(flight: Flight, settle: () => Promise<void>) {
    flights = flights.filter((other) => other !== flight);
    if (!flight.isOrphaned) await settle();
  }

  function reply(flight: Flight) {
    const value = arrive(flight);
    return land(flight, () => flight.request.resolve(value));
  }

  /** The socket's next frame: all that the tab has missed, or a reset if it cannot resume. */
  function push({ forgetful = false } = {}) {
    if (!tab?.socket.isOpen()) return;
    const missed = server.log.slice(told);
    const isFirstFrame = told === 0;
    told = server.log.length;
    if (isFirstFrame || forgetful) return tab.socket.reset();
    tab.socket.push({
      chats: missed.map(({ chat }) => ({ put: chat })),
      messages: missed.flatMap(({ chat, message }) =>
        message ? { chatId: chat.id, message } : [],
      ),
    });
  }

  return {
    inFlight,
    arrive,
    reply,
    push,
    fail: (flight: Flight, error: unknown) => land(flight, () => flight.request.reject(error)),
    plugIn(newTab: Fakes) {
      for (const flight of inFlight()) flight.isOrphaned = true;
      tab = newTab;
      told = 0;
    },
    /** Answers everything in order, until the tab has nothing more to ask. */
    async drain() {
      for (let round = 0; round < 100; round++) {
        push();
        await settled();
        if (inFlight().length === 0) return;
        for (const flight of inFlight()) await reply(flight);
      }
      throw new Error('The tab never stops making requests');
    },
  };
}
