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
