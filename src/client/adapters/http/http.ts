import axios from 'axios';
import type * as z from 'zod/mini';
import { postFile, type UploadWatch } from '../../../browser/post-file';
import { RequestError } from '../../model/failure';

const TIMEOUT_MS = 15_000;
/** A proxy's error page is too long for a toast. */
const MAX_SHOWN_BODY = 300;

export interface HttpRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  body?: unknown;
  signal?: AbortSignal;
  /** The only account under which the request may be made again after a sign-in. */
  operatorId?: string;
  timeoutMs?: number;
  /** It may open or end this browser's session. */
  changesAccounts?: boolean;
  /** Is posted in place of a body, and may take as long as it keeps moving. */
  upload?: { file: Blob; watch: UploadWatch };
}

export interface HttpReply {
  text: string;
  link: string | null;
}

/** Resolves on a 2xx, and otherwise rejects with a `RequestError`. */
export type Http = (request: HttpRequest) => Promise<HttpReply>;

/** Finds a server's own code and sentence in the body of a refusal. */
export type RefusalReader = (
  body: string,
) => { code: string; body: string; reason?: string } | null;

export function createHttp(baseURL: string, readRefusal?: RefusalReader): Http {
  const client = axios.create({
    baseURL,
    timeout: TIMEOUT_MS,
    responseType: 'text',
    validateStatus: () => true,
    // Otherwise axios turns a cookie of that name into a header.
    withXSRFToken: false,
  });

  async function send({ method = 'GET', path, body, signal, timeoutMs, upload }: HttpRequest) {
    if (upload)
      return { ...(await postFile(baseURL + path, upload.file, upload.watch)), link: null };
    const { status, statusText, data, headers } = await client.request<string>({
      method,
      url: path,
      data: body,
      signal,
      timeout: timeoutMs,
    });
    return {
      status,
      statusText,
      text: data,
      link: typeof headers.link === 'string' ? headers.link : null,
    };
  }

  return async (request) => {
    const wasOffline = globalThis.navigator?.onLine === false;
    const { status, statusText, text, link } = await send(request).catch(() =>
      Promise.reject(new RequestError({ kind: 'network', wasOffline })),
    );

    if (status < 200 || status > 299) {
      const refusal = readRefusal?.(text) ?? { code: null, body: text.slice(0, MAX_SHOWN_BODY) };
      throw new RequestError({ kind: 'http', status, statusText, ...refusal });
    }
    return { text, link };
  };
}

/** The one place where a reply stops being `unknown`. */
export function parseReply<Value>(text: string, schema: z.ZodMiniType<Value>): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new RequestError({ kind: 'unparseable', detail: (error as SyntaxError).message });
  }
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw new RequestError({ kind: 'malformed' });
  return parsed.data;
}

export const chatPath = (chatId: string): string => `/chats/${encodeURIComponent(chatId)}`;
