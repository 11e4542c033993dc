import {
  LogController,
  type FastifyReply,
  type FastifyRequest,
  type FastifyServerOptions,
} from 'fastify';
import { codeOf } from './errors';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface LogOutput {
  /** Takes one line of JSON. */
  write(line: string): void;
  isTerminal?: boolean;
}

const ROUTINE_LINE = /^\{"level":"(debug|info)"/;

/** Warnings and faults go to standard error, and the rest to standard output. */
export function standardStreams(): LogOutput {
  const { stdout, stderr } = process;
  return {
    isTerminal: stdout.isTTY,
    write: (line) => (ROUTINE_LINE.test(line) ? stdout : stderr).write(line),
  };
}

type LoggedError = { type: string; code?: string; message: string; stack: string };

/** A parser's message quotes its input. */
const QUOTES_INPUT = /^(SyntaxError|\$?ZodError)$/;
const URL_OR_QUERY = /\b[a-z]+:\/\/\S+|\?\S+/gi;

/** By shape: SQLite's errors are not native ones, and may come from another realm. */
const isError = (value: unknown): value is Error =>
  typeof value === 'object' && value !== null && 'stack' in value && 'message' in value;

/**
 * Only the fields named here: libraries hang requests, headers and rows on their errors, and put
 * addresses with tokens in their messages.
 */
export function describeError(error: unknown): LoggedError {
  if (!isError(error)) {
    return { type: typeof error, message: typeof error === 'string' ? error : '', stack: '' };
  }
  const frames = (error.stack ?? '').replace(error.message, '').match(/(?<=^ +)at .+/gm) ?? [];
  return {
    type: error.name,
    code: codeOf(error),
    message: QUOTES_INPUT.test(error.name) ? '' : error.message.replace(URL_OR_QUERY, '…'),
    stack: frames.join('\n'),
  };
}

/** The route's pattern, never the URL, which may hold an id, a search or whatever was typed. */
const routeOf = (request: FastifyRequest) => ({
  method: request.method,
  route: request.routeOptions.url ?? null,
});

const POLLED = ['/api/health', '/api/changes', '/api/site/messages'];

/** Files, preflights, polls and health probes are most of the traffic, and say nothing while they work. */
function isRoutine({ method, routeOptions: { url = '' } }: FastifyRequest): boolean {
  const isPolled = method === 'GET' && POLLED.includes(url);
  return method === 'OPTIONS' || !url.startsWith('/api/') || isPolled;
}

/** One line for a request, in place of Fastify's two, and none of its own that quote a URL. */
class RequestLog extends LogController {
  override incomingRequest(): void {}

  override routeNotFound(): void {}

  /** The start has a line of its own, after those that a person reads. */
  override serverListening(): void {}

  override requestCompleted(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
    const { statusCode: status, log } = reply;
    const line = { ...routeOf(request), status, ms: Math.round(reply.elapsedTime * 10) / 10 };
    if (error) log.warn({ ...line, err: error }, 'Request broke off');
    else if (isRoutine(request) && status < 400) log.debug(line, 'Request');
    else log.info(line, 'Request');
  }

  override replyAlreadySent(_error: unknown, request: FastifyRequest): void {
    request.log.warn(routeOf(request), 'Replied twice');
  }

  override headersAlreadySent(error: unknown, request: FastifyRequest): void {
    this.replyAlreadySent(error, request);
  }
}

/** Fastify's options for a log of JSON lines that holds nothing a person wrote or was given. */
export function logging(
  level: LogLevel | null,
  output: LogOutput,
): Pick<FastifyServerOptions, 'logger' | 'logController'> {
  return {
    logController: new RequestLog(),
    logger: {
      // In a terminal, requests would push the address off the screen.
      level: level ?? (output.isTerminal ? 'warn' : 'info'),
      stream: output,
      base: null,
      timestamp: () => `,"time":"${new Date().toISOString()}"`,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      // Where Fastify and its plugins put a URL.
      redact: { paths: ['req', 'url', 'path'], remove: true },
    },
  };
}
