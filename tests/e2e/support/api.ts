import { randomUUID } from 'node:crypto';
import type { WireChat } from '../../../src/contract/chat';
import type { WireMessage } from '../../../src/contract/message';
import type { SiteMessage, SiteVisitor } from '../../../src/contract/site';

interface Host {
  url: string;
}

async function call<Reply>(
  host: Host,
  path: string,
  body?: object,
  token?: string,
  method = body ? 'POST' : 'GET',
) {
  const response = await fetch(`${host.url}/api${path}`, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      // A kept connection would not outlive a restart of the server.
      connection: 'close',
      ...(body && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    },
  });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
  return (await response.json()) as Reply;
}

/** A new visitor of the site chat, without a browser. */
export async function aCustomer(host: Host, name?: string) {
  const { token } = await call<SiteVisitor>(host, '/site/visitors', { name });
  return {
    token,
    write: (content: string) =>
      call<SiteMessage>(host, '/site/messages', { content, clientId: randomUUID() }, token),
    messages: () => call<SiteMessage[]>(host, '/site/messages', undefined, token),
  };
}

/** The shop's side, without a browser. */
export const anOperator = (host: Host) => ({
  changeShop: (changes: object) => call(host, '/shop', changes, undefined, 'PATCH'),
  connect: (name: string, fields: object) =>
    call(host, `/connections/${name}`, fields, undefined, 'PUT'),
  addOrder: (name: string) => call(host, '/orders', { items: [{ name, price: 100, quantity: 1 }] }),
  chats: () => call<WireChat[]>(host, '/chats'),
  messages: (chatId: string) => call<WireMessage[]>(host, `/chats/${chatId}/messages`),
  reply: (chatId: string, content: string) =>
    call<WireMessage>(host, '/messages', { chatId, content }),
});
