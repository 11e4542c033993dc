import {
  LogController,
  type FastifyReply,
  type FastifyRequest,
  type FastifyServerOptions,
} from 'fastify';
import { describeError } from './describe-error';
import type { LogLevel } from './levels';
import type { LogOutput } from './output';

/** The route's pattern, never the URL, which may hold an id, a search or whatever was typed. */
const routeOf = (request: FastifyRequest) => ({
  method: request.method,
  route: request.routeOptions.url ?? null,
});

/** Files, preflights and health probes are most of the traffic, and say nothing while they work. */
function isRoutine({ method, routeOptions: { url = '' } }: FastifyRequest): boolean {
  return method === 'OPTIONS' || !url.startsWith('/api/') || url === '/api/health';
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
