import type { FastifyReply, FastifyRequest } from 'fastify';
import { SESSION_MS } from './sessions';

const NAME = 'prilavok_session';
const TOKEN = new RegExp(`(?:^|;)\\s*${NAME}=([\\w-]+)`);

export const readSessionCookie = ({ headers }: FastifyRequest): string | undefined =>
  TOKEN.exec(headers.cookie ?? '')?.[1];

/** Any sign of HTTPS is believed: a false one only makes the sender's own cookie stricter. */
function isBehindHttps({ protocol, headers, server }: FastifyRequest): boolean {
  const addresses = [server.outside.publicUrl, headers.origin, headers.referer];
  return protocol === 'https' || addresses.some((address) => address?.startsWith('https:'));
}

/** With `null`, tells the browser to forget it. */
export function setSessionCookie(reply: FastifyReply, token: string | null): void {
  const parts = [
    `${NAME}=${token ?? ''}`,
    `Max-Age=${token ? SESSION_MS / 1000 : 0}`,
    'Path=/api',
    'HttpOnly',
    'SameSite=Strict',
    ...(isBehindHttps(reply.request) ? ['Secure'] : []),
  ];
  reply.removeHeader('set-cookie').header('set-cookie', parts.join('; '));
}
