import * as z from 'zod/mini';
import { extrasToWire } from '../../browser/extras';
import { postFile } from '../../browser/post-file';
import { openSocket } from '../../browser/socket';
import { wireAttachment } from '../../contract/attachment';
import { wireFailure } from '../../contract/failure';
import {
  siteFrame,
  siteMessage,
  sitePhone,
  sitePhoneOffer,
  siteVisitor,
  UNKNOWN_VISITOR_CLOSE_CODE,
  type SiteMessage,
  type SiteVisitor,
} from '../../contract/site';
import type { Message } from '../model/message';
import { failureOf, ShopError, type News, type ShopPort } from '../model/ports';

const API = '/api/site';
const TIME_LIMIT_MS = 20_000;
const NOT_MODIFIED = 304;

interface Reply {
  status: number;
  text: string;
  tag?: string | null;
}

const messageFromWire = ({ role: _role, timestamp, ...message }: SiteMessage): Message => ({
  ...message,
  time: Date.parse(timestamp),
});

const bearer = (token: string): Record<string, string> => ({ Authorization: `Bearer ${token}` });

async function read<Value>(
  schema: z.ZodMiniType<Value>,
  reply: Reply | Promise<Reply>,
): Promise<Value> {
  try {
    const { status, text } = await reply;
    if (status < 300) return schema.parse(JSON.parse(text));
    // By the code rather than the status: a proxy's own 401 must not cost a visitor their chat.
    const { error, message: reason } = wireFailure.parse(JSON.parse(text));
    // A fault may have come after the message was stored.
    if (error === 'internal') throw new ShopError({ kind: 'network' });
    throw new ShopError(
      error === 'unknown_visitor' ? { kind: 'unknownVisitor' } : { kind: 'refused', reason },
    );
  } catch (error) {
    throw new ShopError(failureOf(error));
  }
}

interface Call {
  signal: AbortSignal;
  token?: string;
  body?: object;
  /** The `ETag` of what the page already has. */
  tag?: string | null;
}

async function call(path: string, { signal, token, body, tag }: Call): Promise<Reply> {
  const wasOffline = !navigator.onLine;
  // `AbortSignal.any` is newer than the browsers this page supports.
  const request = new AbortController();
  const abort = (): void => request.abort();
  signal.addEventListener('abort', abort);
  const deadline = setTimeout(abort, TIME_LIMIT_MS);
  try {
    const response = await fetch(`${API}/${path}`, {
      method: body ? 'POST' : 'GET',
      body: body && JSON.stringify(body),
      headers: {
        ...(body && { 'Content-Type': 'application/json' }),
        ...(token && bearer(token)),
        ...(tag && { 'If-None-Match': tag }),
      },
      signal: request.signal,
    });
    return {
      status: response.status,
      text: await response.text(),
      tag: response.headers.get('etag'),
    };
  } catch {
    throw new ShopError({ kind: wasOffline && !navigator.onLine ? 'offline' : 'network' });
  } finally {
    clearTimeout(deadline);
  }
}

/** Lets a poll that finds nothing new cost no more than its headers. */
let lastHistory: { token: string; tag: Reply['tag']; messages: Message[] } | undefined;

export const shop: ShopPort = {
  async register(name, secret, signal) {
    const body = { name: name.trim() || undefined, secret };
    return (await read(siteVisitor, call('visitors', { body, signal }))).token;
  },
  async send(token, { content, clientId, ...extras }, signal) {
    const body = { content, clientId, ...extrasToWire(extras) };
    return messageFromWire(await read(siteMessage, call('messages', { token, body, signal })));
  },
  upload: (token, file, watch) =>
    read(wireAttachment, postFile(`${API}/uploads`, file, watch, bearer(token))),
  async history(token, signal) {
    const known = lastHistory?.token === token ? lastHistory : undefined;
    const reply = await call('messages', { token, signal, tag: known?.tag });
    if (known && reply.status === NOT_MODIFIED) return known.messages;
    const messages = (await read(z.array(siteMessage), reply)).map(messageFromWire);
    lastHistory = { token, tag: reply.tag, messages };
    return messages;
  },
  isPhoneWanted: async (token, signal) =>
    (await read(sitePhoneOffer, call('phone', { token, signal }))).isWanted,
  leavePhone: async (token, phone, signal) =>
    (await read(sitePhone, call('phone', { token, body: { phone }, signal }))).phone,
  connect({ token }, listener) {
    const socket = openSocket<News>(
      {
        url: `${API}/live`,
        frames: siteFrame,
        read(json) {
          const frame = siteFrame.parse(json);
          switch (frame.type) {
            case 'ready':
              return { type: 'socket.opened' };
            case 'message':
              return { type: 'live.changed', message: messageFromWire(frame.message) };
            case 'heartbeat':
              return { type: 'socket.pulsed' };
          }
        },
        onOpen: () => socket.send({ token } satisfies SiteVisitor),
        onClose: (code) =>
          code === UNKNOWN_VISITOR_CLOSE_CODE ? { type: 'live.rejected', token } : undefined,
      },
      listener,
    );
    return socket.close;
  },
};
