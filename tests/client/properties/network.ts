import { httpError, noReply } from '../../support/client/builders';
import type { Fakes } from '../../support/client/fake-ports';
import { settled, type FakeRequest } from '../../support/client/fake-requests';
import type { ModelServer } from './model-server';

type Method = keyof ReturnType<ModelServer['repliesTo']>;

interface Flight {
  tab: Fakes;
  method: Method;
  request: FakeRequest<unknown[], unknown>;
  /** Whose cookie it carries. */
  caller: string;
  /** Set once the request has reached the server. */
  outcome?: { reply: unknown };
  /** Its tab has closed or given up: it can still arrive, and nobody hears the reply. */
  isOrphaned?: boolean;
}

/** What lies between one browser's tabs and the server. Nothing in it moves until told to. */
export function network(server: ModelServer, cookie: () => string) {
  const methods = Object.keys(server.repliesTo('')) as Method[];
  const known = new WeakSet<object>();
  let flights: Flight[] = [];
  /** How much of the server's log each open tab has been told of. */
  const told = new Map<Fakes, number>();
  /** The texts of the replies that have met a 400. */
  const refused = new Set<unknown>();
  let trouble: 'outage' | 'hang' | null = null;

  /** Oldest first. A cancelled request stays, since its reply may yet come. */
  function inFlight() {
    for (const tab of told.keys()) {
      for (const method of methods) {
        for (const request of tab.server[method].all) {
          if (!known.has(request) && !request.isSettled) {
            flights.push({ tab, method, request, caller: cookie() });
          }
          known.add(request);
        }
      }
    }
    return [...flights];
  }

  function arrive(flight: Flight) {
    const answer = server.repliesTo(flight.caller)[flight.method] as (
      ...args: unknown[]
    ) => unknown;
    flight.outcome ??= { reply: answer(...flight.request.args) };
    return flight.outcome.reply;
  }

  async function land(flight: Flight, settle: () => Promise<void>) {
    flights = flights.filter((other) => other !== flight);
    if (!flight.isOrphaned) await settle();
  }

  const fail = (flight: Flight, error: unknown) => land(flight, () => flight.request.reject(error));

  function reply(flight: Flight) {
    const value = arrive(flight);
    if (!(value instanceof Error)) return land(flight, () => flight.request.resolve(value));
    flight.tab.doubtSession();
    return fail(flight, value);
  }

  /** The tab stops waiting, while the request stays on its way. */
  async function timeOut(flight: Flight) {
    if (flight.isOrphaned) return;
    flight.isOrphaned = true;
    await flight.request.reject(noReply());
  }

  /** Each socket's next frame: all that its tab has missed, or a reset if it cannot resume. */
  function push({ forgetful = false } = {}) {
    for (const [tab, count] of told) {
      if (trouble || !tab.socket.isOpen()) continue;
      const missed = server.log.slice(count);
      told.set(tab, server.log.length);
      if (count === 0 || forgetful) tab.socket.reset();
      else {
        tab.socket.push({
          chats: missed.map(({ chat }) => ({ put: chat })),
          messages: missed.flatMap(({ chat, message }) =>
            message ? { chatId: chat.id, message } : [],
          ),
        });
      }
    }
  }

  /** While a trouble lasts it befalls every request. An outage also closes the sockets. */
  async function endure() {
    await settled();
    if (!trouble) return;
    for (const tab of told.keys())
      if (trouble === 'outage' && tab.socket.isOpen()) tab.socket.close();
    for (const flight of inFlight()) {
      await (trouble === 'hang' ? timeOut(flight) : fail(flight, noReply()));
    }
  }

  return {
    inFlight,
    arrive,
    reply,
    fail,
    timeOut,
    refused,
    refuse(flight: Flight) {
      if (flight.method === 'send') refused.add(Object(flight.request.args[0]).content);
      return fail(flight, httpError(400));
    },
    push,
    endure,
    setTrouble: (kind: typeof trouble) => void (trouble = kind),
    plugIn: (tab: Fakes) => void told.set(tab, 0),
    unplug(tab: Fakes) {
      for (const flight of inFlight()) flight.isOrphaned ||= flight.tab === tab;
      told.delete(tab);
    },
    /** Ends any trouble and answers everything in order, until no tab has more to ask. */
    async drain() {
      trouble = null;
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
