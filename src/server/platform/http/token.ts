import { createHash, randomBytes } from 'node:crypto';

export const newToken = (): string => randomBytes(32).toString('base64url');

/** A token is 256 random bits, so it needs neither salt nor a slow hash. */
export const hashToken = (token: string): string =>
  createHash('sha256').update(token).digest('hex');
