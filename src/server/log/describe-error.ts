import { codeOf } from '../cli/start-error';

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
