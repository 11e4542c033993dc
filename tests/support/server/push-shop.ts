import type { InjectOptions } from 'fastify';
import type { WireChat } from '../../../src/contract/chat';
import type { WirePush } from '../../../src/contract/push';
import type { Role, WireSession } from '../../../src/contract/session';
import type { Settings } from '../../../src/server/admin/settings';
import { anAccount, signIn } from './accounts';
import { afterTest } from './cleanup';
import { startPushService } from './push-service';
import { aServer, bodyOf } from './test-server';

/** A shop whose customers wait for a person at once, and whose owner has push on her phone. */
export async function aPushShop(settings?: Partial<Settings>) {
  const service = await startPushService();
  afterTest(service.stop);
  const server = await aServer({ pushApiRoot: service.origin, newChatAi: false, ...settings });

  /** Another session of an account, with push turned on. */
  async function aPhoneOf(name: string) {
    const session = await signIn(server, name);
    const ask = (method: InjectOptions['method'], path: string, payload?: object) =>
      server.app.inject({ method, url: `/api${path}`, payload, ...session });
    const call = <Body>(...request: Parameters<typeof ask>) => bodyOf<Body>(ask(...request));
    const device = service.subscribe((await call<WirePush>('GET', '/push')).publicKey);
    await call('PUT', '/push/device', { endpoint: device.endpoint, keys: device.keys });
    const { operator } = await call<WireSession>('GET', '/session');
    const prefer = (changes: object) => call<WirePush>('PATCH', '/push/preferences', changes);
    return { id: operator!.id, device, ask, call, prefer };
  }

  const aPerson = (name: string, role: Role = 'operator') =>
    anAccount(server, name, role).then(() => aPhoneOf(name));
  const anna = await aPerson('Анна', 'owner');

  return {
    server,
    service,
    anna,
    aPerson,
    aPhoneOf,
    async aCustomer(name: string, content = 'Есть пионы?') {
      const visitor = await server.aVisitor(name);
      await visitor.write(content);
      const [chat] = await anna.call<WireChat[]>('GET', '/chats?limit=1');
      return { ...visitor, id: chat!.id };
    },
    /** Moves the clock, and waits for the pushes that are due by then. */
    async pass(ms = 0) {
      await server.app.running.push.flush();
      server.now += ms;
      await server.app.running.push.flush();
    },
  };
}
