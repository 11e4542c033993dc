/** A reason not to start that the owner can mend. Its message is the one line they are shown. */
export class StartError extends Error {}

/** The code that Node or SQLite gave an error, such as `EACCES`. */
export const codeOf = (error: unknown): string | undefined =>
  typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
