import * as z from 'zod/mini';
import { wireAttachment } from '../../contract/attachment';
import { wireFailure } from '../../contract/failure';
import { siteMessage, siteVisitor } from '../../contract/site';
import { failureOf, ShopError } from '../model/failure';
import type { ShopPort } from '../model/ports';
import { messageFromWire } from './from-wire';
import { postFile } from './post-file';

const TIME_LIMIT_MS = 20_000;

interface Call {
  signal: AbortSignal;
  token?: string;
  body?: object;
}

function readReply<Reply>(schema: z.ZodMiniType<Reply>, isOk: boolean, reply: unknown): Reply {
  if (isOk) return schema.parse(reply);
  // By the code rather than the status: a proxy's own 401 must not cost a visitor their chat.
  const { error, message } = wireFailure.parse(reply);
  throw new ShopError(
    error === 'unknown_visitor' ? { kind: 'unknownVisitor' } : { kind: 'refused', reason: message },
  );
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
    return readReply(schema, response.ok, await response.json());
  } catch (error) {
    throw new ShopError(failureOf(error));
  } finally {
    clearTimeout(deadline);
  }
}

export const httpShop: ShopPort = {
  async register(name, signal) {
    const body = { name: name.trim() || undefined };
    return (await call('visitors', siteVisitor, { body, signal })).token;
  },
  async send(token, { content, clientId, photo }, signal) {
    const body = { content, clientId, attachmentId: photo?.id };
    return messageFromWire(await call('messages', siteMessage, { token, body, signal }));
  },
  async upload(token, file, onProgress, signal) {
    try {
      const { isOk, reply } = await postFile('/api/site/uploads', {
        token,
        file,
        onProgress,
        signal,
      });
      return readReply(wireAttachment, isOk, reply);
    } catch (error) {
      throw new ShopError(failureOf(error));
    }
  },
  async history(token, signal) {
    return (await call('messages', z.array(siteMessage), { token, signal })).map(messageFromWire);
  },
};
