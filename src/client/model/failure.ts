export type Failure =
  /** No HTTP reply came. Unless the browser was offline, the request may still have arrived. */
  | { kind: 'network'; wasOffline: boolean }
  /** `code` is our server's name for the refusal, and then `body` is its Russian sentence. */
  | {
      kind: 'http';
      status: number;
      statusText: string;
      body: string;
      code: string | null;
      reason?: string;
    }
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

/** Whether the server may have done the work although we saw a failure. */
export function mayHaveSucceeded(failure: Failure): boolean {
  if (failure.kind === 'network') return !failure.wasOffline;
  // A proxy has lost sight of the request. From 520 up, that proxy is a CDN.
  return failure.kind !== 'http' || [502, 504].includes(failure.status) || failure.status >= 520;
}

/** Whether the fault is in the request itself, so that waiting will not help. */
export const isFinal = (failure: Failure): boolean =>
  failure.kind === 'http' && failure.status < 500 && ![401, 408, 429].includes(failure.status);
