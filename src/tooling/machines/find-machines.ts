import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { StateMachine, type AnyStateMachine } from 'xstate';

export interface FoundMachine {
  /** Relative to `src`. */
  file: string;
  /** The comment above its export, as one line. */
  note: string;
  machine: AnyStateMachine;
}

/** Passes for any port, or any object of ports, and does nothing. */
const inert: unknown = new Proxy(() => {}, {
  get: (_target, key) => (key === Symbol.toPrimitive ? () => 0 : inert),
  apply: () => inert,
});

function noteOf(file: string, name: string): string {
  const above = new RegExp(
    String.raw`/\*\*((?:(?!\*/).)*)\*/\s*export (?:const|function) ${name}\b`,
    's',
  );
  const note = above.exec(readFileSync(`src/${file}`, 'utf8'))?.[1];
  if (!note) throw new Error(`src/${file}: ${name} needs an opening /** note */.`);
  return note.replace(/\s*\n\s*\*?\s*/g, ' ').trim();
}

async function machinesIn(file: string): Promise<FoundMachine[]> {
  const exported: Record<string, unknown> = await import(`../../${file}`);
  const found = Object.entries(exported).flatMap(([name, value]) => {
    const isFactory = typeof value === 'function' && name.endsWith('Machine');
    const machine: unknown = isFactory ? value(...Array(value.length).fill(inert)) : value;
    return machine instanceof StateMachine ? [{ file, note: noteOf(file, name), machine }] : [];
  });
  if (found.length > 0) return found;
  throw new Error(`src/${file} exports neither a machine nor a factory named create…Machine.`);
}

/** Every `*.machine.ts` under `src`, relative to it. Call from the project's root. */
export const machineFiles = (): string[] =>
  readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.machine.ts'))
    .map((file) => file.replaceAll(sep, '/'))
    .sort();

/** The machines that these files export. They are built on inert ports: read them, never start them. */
export const findMachines = async (files: string[]): Promise<FoundMachine[]> =>
  (await Promise.all(files.map(machinesIn))).flat();
