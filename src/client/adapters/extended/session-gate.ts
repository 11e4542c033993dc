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
  const held = new Set<() => void>();
  const doubt = (): void => doubters.forEach((listener) => listener());

  async function ask(request: Omit<HttpRequest, 'path'>): Promise<Session> {
    const session = parseReply((await open({ ...request, path: '/session' })).text, wireSession);
    if (session.operator || !session.required) {
      held.forEach((release) => release());
      held.clear();
    }
    return session;
  }

  const http: Http = async (request) => {
    try {
      return await open(request);
    } catch (error) {
      if (refusalCodeOf(error) !== 'unauthorized') throw error;
    }
    await new Promise<void>((release) => {
      held.add(release);
      doubt();
    });
    return http(request);
  };

  return {
    http,
    doubt,
    session: {
      read: (signal) => ask({ signal }),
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
