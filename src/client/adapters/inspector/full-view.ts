import { Actor, isMachineSnapshot } from 'xstate';
import type { View } from './relay';

/** A copy that `postMessage` accepts and a person can read. */
function plain(value: unknown, ancestors: readonly unknown[] = []): unknown {
  if (typeof value === 'function') return `[function ${value.name}]`;
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Actor) return `[actor ${value.id}]`;
  if (ancestors.includes(value)) return '[circular]';
  if (value instanceof Date) return value.toJSON();

  const copy = (inner: unknown) => plain(inner, [...ancestors, value]);
  if (Array.isArray(value) || value instanceof Set) return [...value].map(copy);
  const fields = value instanceof Map ? [...value] : Object.entries(value);
  if (value instanceof Error) fields.push(['name', value.name], ['message', value.message]);
  return Object.fromEntries(fields.map(([key, inner]) => [String(key), copy(inner)]));
}

/** Everything: real ids, contexts, payloads, inputs, outputs and errors. */
export const fullView: View = {
  name: ({ id }) => id,
  event: (event) => ({ ...(plain(event) as object), type: event.type }),
  snapshot(snapshot) {
    if (!isMachineSnapshot(snapshot)) return plain(snapshot) as object;
    const { status, value, context, output, error } = snapshot;
    return plain({ status, value, context, output, error }) as object;
  },
};
