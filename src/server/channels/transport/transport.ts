import type { Agent } from 'node:http';
import http from 'node:http';
import https from 'node:https';
import { PassThrough, type Readable } from 'node:stream';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import axios, { type AxiosResponse } from 'axios';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { startDeadline } from '../../platform/timers';
import { MessengerFault } from '../messenger';
import { faultOf, faultOfStatus } from './faults';
import { forbiddenAddress, isPublicUrl, publicLookup } from './public-address';

/** An agent for `http:` and `https:` targets alike, through an `http(s)://` or `socks…://` proxy. */
function proxyAgent(proxy: string): Agent {
  return /^socks/i.test(proxy) ? new SocksProxyAgent(proxy) : new HttpsProxyAgent(proxy);
}

const requestDeadlineMs = 30_000;
const downloadDeadlineMs = 120_000;
const maxReplyBytes = 16 * 1024 * 1024;
const maxRedirects = 5;

export interface HttpRequest {
  /** GET without a body and POST with one, unless given. */
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  url: string;
  query?: Record<string, string | number | undefined>;
  headers?: Record<string, string>;
  /** `URLSearchParams` and `FormData` go as forms, a `Buffer` as it is, anything else as JSON. */
  body?: object;
  deadlineMs?: number;
}

export interface HttpReply {
  status: number;
  retryAfter?: string;
  /** Parsed JSON, or the text if it is not JSON. */
  body: unknown;
}

/**
 * Reaches the API root's origin and public https hosts, and nothing else. Makes one attempt, and
 * fails only with a `MessengerFault`.
 */
export interface Transport {
  /** By the address alone. What its name resolves to is checked on connecting. */
  allows(url: string): boolean;
  /** Resolves whatever the status, and follows no redirect. */
  request(request: HttpRequest, signal: AbortSignal): Promise<HttpReply>;
  /** Follows redirects; `headers` go to the first origin alone. The reader bounds the size. */
  download(url: string, signal: AbortSignal, headers?: Record<string, string>): Promise<Readable>;
}

/** Notes when the connection is up. Until then nothing has left, however the request ends. */
function watchConnection(isSecure: boolean, secureContext: SecureContext | undefined) {
  const watch = {
    isConnected: false,
    request(options: http.RequestOptions, onReply: (reply: http.IncomingMessage) => void) {
      const connect = () => (watch.isConnected = true);
      // On the request, not the agent: a proxy's agent applies its own options to the proxy.
      const trusting = { ...options, secureContext };
      return (isSecure ? https : http).request(trusting, onReply).once('socket', (socket) => {
        if (isSecure) socket.once('secureConnect', connect);
        else if (socket.connecting) socket.once('connect', connect);
        else connect();
      });
    },
  };
  return watch;
}

function headerOf(reply: AxiosResponse, name: string): string | undefined {
  const value: unknown = reply.headers[name];
  return typeof value === 'string' ? value : undefined;
}

interface Route {
  apiRoot?: string;
  proxy?: string;
  /** A root certificate that this transport alone trusts, beside the usual ones. */
  certificate?: string;
}

export function createTransport(access: Route): Transport {
  const secureContext = access.certificate
    ? createSecureContext({ ca: [...rootCertificates, access.certificate] })
    : undefined;
  const root = access.apiRoot === undefined ? null : new URL(access.apiRoot);
  // No keep-alive: a send on a connection that had gone stale would end as uncertain.
  const proxied = access.proxy ? proxyAgent(access.proxy) : undefined;
  const rootAgent = proxied ?? (root?.protocol === 'https:' ? new https.Agent() : new http.Agent());
  const publicAgent = proxied ?? new https.Agent({ lookup: publicLookup });

  const isAllowed = (url: URL): boolean => url.origin === root?.origin || isPublicUrl(url);

  function allowed(address: string, base?: URL): URL {
    const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
    if (!url || !isAllowed(url)) throw forbiddenAddress();
    return url;
  }

  async function exchange<Body>(
    url: URL,
    request: Omit<HttpRequest, 'url'>,
    responseType: 'json' | 'stream',
    signal: AbortSignal,
  ): Promise<AxiosResponse<Body>> {
    const agent = url.origin === root?.origin ? rootAgent : publicAgent;
    const connection = watchConnection(url.protocol === 'https:', secureContext);
    const reply = await axios
      .request<Body>({
        adapter: 'http',
        method: request.method ?? (request.body ? 'POST' : 'GET'),
        url: url.href,
        params: request.query,
        headers: request.headers,
        data: request.body,
        responseType,
        signal,
        transport: connection,
        httpAgent: agent,
        httpsAgent: agent,
        proxy: false,
        maxRedirects: 0,
        maxContentLength: responseType === 'json' ? maxReplyBytes : -1,
        validateStatus: null,
      })
      .catch((error: unknown) => {
        throw faultOf(error, connection.isConnected);
      });
    // The agent passes on a proxy's refusal as if it were the messenger's reply.
    if (!connection.isConnected || reply.status === 407) {
      throw new MessengerFault('unreachable', `Прокси не пропустил запрос (код ${reply.status}).`);
    }
    return reply;
  }

  async function follow(first: URL, signal: AbortSignal, headers?: Record<string, string>) {
    let url = first;
    for (let hop = 0; hop <= maxRedirects; hop++) {
      const request = url.origin === first.origin ? { headers } : {};
      const reply = await exchange<Readable>(url, request, 'stream', signal);
      if (reply.status < 300) return reply.data;
      reply.data.destroy();
      const location = reply.status < 400 && headerOf(reply, 'location');
      if (!location) throw faultOfStatus(reply.status, headerOf(reply, 'retry-after'));
      url = allowed(location, url);
    }
    throw new MessengerFault('refused', 'Ссылка на файл перенаправляет слишком много раз.');
  }

  return {
    allows: (url) => URL.canParse(url) && isAllowed(new URL(url)),

    async request(request, signal) {
      const deadline = startDeadline(request.deadlineMs ?? requestDeadlineMs, signal);
      try {
        const url = allowed(request.url);
        const reply = await exchange<unknown>(url, request, 'json', deadline.signal);
        return {
          status: reply.status,
          retryAfter: headerOf(reply, 'retry-after'),
          body: reply.data,
        };
      } finally {
        deadline.abort();
      }
    },

    async download(url, signal, headers) {
      const deadline = startDeadline(downloadDeadlineMs, signal);
      try {
        const source = await follow(allowed(url), deadline.signal, headers);
        const file = new PassThrough();
        source.on('error', (error) => file.destroy(faultOf(error)));
        // A failure that comes before the reader does stays on the stream, and must not crash us.
        file.on('error', () => source.destroy());
        file.on('close', () => {
          source.destroy();
          deadline.abort();
        });
        return source.pipe(file);
      } catch (error) {
        deadline.abort();
        throw error;
      }
    },
  };
}
