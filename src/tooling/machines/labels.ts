import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';

const MAX_INLINE_GUARD = 50;

function guardLabel(guard: unknown): string {
  if (typeof guard === 'string') return guard;
  // The fields of a guard with params, and of `stateIn`, `not`, `and` and `or`.
  const { type, params, stateValue, guards, name } = guard as {
    type?: string;
    params?: unknown;
    stateValue?: unknown;
    guards?: unknown[];
    name?: string;
  };
  if (type) return typeof params === 'string' ? `${type} ${params}` : type;
  if (stateValue) return `in ${JSON.stringify(stateValue).match(/\w+/g)?.join('.')}`;
  if (guards) return `${name}(${guards.map(guardLabel).join(', ')})`;
  const body = String(guard).replace(/^.*?=>\s*/s, '');
  const isShort = body.length <= MAX_INLINE_GUARD && !/[{:;<\n]/.test(body);
  return isShort ? body.replaceAll('"', "'") : 'inline guard';
}

export function eventLabel(node: AnyStateNode, type: string): string {
  if (type === `xstate.done.state.${node.id}`) return 'done';
  const delay = /^xstate\.after\.([^.]+)\./.exec(type)?.[1];
  if (delay) return /^\d+$/.test(delay) ? `after ${delay} ms` : `after ${delay}`;
  const [, outcome, id] = /^xstate\.(done|error)\.actor\.(.+)$/.exec(type) ?? [];
  if (!id) return type;
  const actor = node.invoke.find((invoked) => invoked.id === id)?.src;
  const name = typeof actor === 'string' && !actor.startsWith('xstate.') ? actor : id;
  return `${name} ${outcome === 'done' ? 'done' : 'failed'}`;
}

/** `event [guard]`. The unguarded branch after guarded ones reads `[else]`. */
export function branchLabel(event: string, branch: AnyTransitionDefinition, index: number): string {
  const condition = branch.guard ? guardLabel(branch.guard) : index > 0 && 'else';
  return condition ? `${event} [${condition}]`.trim() : event || 'always';
}
