export type Failure =
  /** No reply, or one that is not the shop's. The request may have been carried out. */
  | { kind: 'network' }
  | { kind: 'unknownVisitor' }
  /** The shop said no, in a sentence meant for the visitor. */
  | { kind: 'refused'; reason: string };

export class ShopError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.kind);
  }
}

export const failureOf = (error: unknown): Failure =>
  error instanceof ShopError ? error.failure : { kind: 'network' };
