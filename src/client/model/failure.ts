export type Failure =
  /** No HTTP reply came. Unless the browser was offline, the request may still have arrived. */
  | { kind: 'network'; wasOffline: boolean }
  /** `code` is our server's name for the refusal, and then `body` is its Russian sentence. */
  | { kind: 'http'; status: number; statusText: string; body: string; code: string | null }
  | { kind: 'unparseable'; detail: string }
  | { kind: 'malformed' }
  /** A fault of our own rather than of the request. */
  | { kind: 'unexpected' };

/** What every port that makes requests rejects with. */
export class RequestError extends Error {
  constructor(readonly failure: Failure) {
    super(`Request failed: ${failure.kind}`);
  }
}

export const failureOf = (error: unknown): Failure =>
  error instanceof RequestError ? error.failure : { kind: 'unexpected' };

/** Our server's name for the refusal, if that is what the error is. */
export function refusalCodeOf(error: unknown): string | null {
  const failure = failureOf(error);
  return failure.kind === 'http' ? failure.code : null;
}

const GATEWAY_STATUSES = [502, 504];

/** Whether the server may have done the work although we saw a failure. */
export function mayHaveSucceeded(failure: Failure): boolean {
  if (failure.kind === 'network') return !failure.wasOffline;
  return failure.kind !== 'http' || GATEWAY_STATUSES.includes(failure.status);
}

/** Whether the same request stands a chance once the connection is back. */
export const isOutage = (failure: Failure): boolean =>
  failure.kind === 'network' || (failure.kind === 'http' && failure.status >= 502);
