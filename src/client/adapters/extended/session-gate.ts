import { wireSession } from '../../../contract/session';
import { refusalCodeOf } from '../../model/failure';
import type { Session, SessionPort } from '../../model/ports/shop';
import { parseReply, type Http, type HttpRequest } from '../http/http';

interface SessionGate {
  session: SessionPort;
  /** Requests made through this wait out a missing session. */
  http: Http;
  doubt(): void;
}

export function createSessionGate(open: Http): SessionGate {
  const doubters = new Set<() => void>();
  const held = new Set<(session: Session) => void>();
  let accountsSettled: Promise<unknown> | undefined;
  const doubt = (): void => doubters.forEach((listener) => listener());

  async function ask(request: Omit<HttpRequest, 'path'>): Promise<Session> {
    const session = parseReply((await open({ ...request, path: '/session' })).text, wireSession);
    if (session.operator || !session.required) {
      held.forEach((release) => release(session));
      held.clear();
    }
    return session;
  }

  const http: Http = (request) =>
    open(request).catch(async (error: unknown) => {
      if (refusalCodeOf(error) !== 'unauthorized') throw error;
      const { operator } = await new Promise<Session>((release) => {
        held.add(release);
        doubt();
      });
      if (operator && operator.id !== (request.operatorId ?? operator.id)) throw error;
      return http(request);
    });

  function changeAccounts(request: HttpRequest): ReturnType<Http> {
    const reply = open(request);
    accountsSettled = reply.catch(doubt);
    return reply;
  }

  return {
    http: (request) => (request.changesAccounts ? changeAccounts(request) : http(request)),
    doubt,
    session: {
      // The first account closes the shop a moment before its cookie arrives.
      read: (signal) => accountsSettled?.then(() => ask({ signal })) ?? ask({ signal }),
      signIn: (body) => ask({ method: 'POST', body }),
      async signOut() {
        await ask({ method: 'DELETE' });
        window.location.assign('/');
      },
      watchExpiry(listener) {
        doubters.add(listener);
        return () => void doubters.delete(listener);
      },
    },
  };
}
