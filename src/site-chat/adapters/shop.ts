import * as z from 'zod/mini';
import { wireFailure } from '../../contract/failure';
import { siteMessage, siteVisitor } from '../../contract/site';
import { ShopError } from '../model/failure';
import type { ShopPort } from '../model/ports';
import { messageFromWire } from './from-wire';

const TIME_LIMIT_MS = 20_000;

interface Call {
  signal: AbortSignal;
  token?: string;
  body?: object;
}

async function call<Reply>(
  path: string,
  schema: z.ZodMiniType<Reply>,
  { signal, token, body }: Call,
): Promise<Reply> {
  // `AbortSignal.any` is newer than the browsers this page supports.
  const request = new AbortController();
  const abort = (): void => request.abort();
  signal.addEventListener('abort', abort);
  const deadline = setTimeout(abort, TIME_LIMIT_MS);
  try {
    const response = await fetch(`/api/site/${path}`, {
      method: body ? 'POST' : 'GET',
      body: body && JSON.stringify(body),
      headers: {
        ...(body && { 'Content-Type': 'application/json' }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      signal: request.signal,
    });
    const reply: unknown = await response.json();
    if (response.ok) return schema.parse(reply);
    // By the code rather than the status: a proxy's own 401 must not cost a visitor their chat.
    const { error, message } = wireFailure.parse(reply);
    throw new ShopError(
      error === 'unknown_visitor'
        ? { kind: 'unknownVisitor' }
        : { kind: 'refused', reason: message },
    );
  } catch (error) {
    throw error instanceof ShopError ? error : new ShopError({ kind: 'network' });
  } finally {
    clearTimeout(deadline);
  }
}

export const httpShop: ShopPort = {
  async register(name, signal) {
    const body = { name: name.trim() || undefined };
    return (await call('visitors', siteVisitor, { body, signal })).token;
  },
  async send(token, { content, clientId }, signal) {
    const body = { content, clientId };
    return messageFromWire(await call('messages', siteMessage, { token, body, signal }));
  },
  async history(token, signal) {
    return (await call('messages', z.array(siteMessage), { token, signal })).map(messageFromWire);
  },
};
