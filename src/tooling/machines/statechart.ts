// Draws a machine in Mermaid, with the labels of its events and guards.
import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { childrenOf, handlersOf, initialOf, nodesOf } from './definition';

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
function branchLabel(event: string, branch: AnyTransitionDefinition, index: number): string {
  const condition = branch.guard ? guardLabel(branch.guard) : index > 0 && 'else';
  return condition ? `${event} [${condition}]`.trim() : event || 'always';
}

/** State names repeat at different depths, and some are Mermaid's keywords. */
const idOf = (node: AnyStateNode): string => ['s', ...node.path].join('_').replace(/\W/g, '_');

const anyStateIn = (node: AnyStateNode): string => `any_${idOf(node)}`;

// Mermaid piles up the labels of arrows that touch a box, so arrows join only what is inside.
const startOf = (source: AnyStateNode): string =>
  childrenOf(source).length > 0 ? anyStateIn(source) : idOf(source);

function endOf(target: AnyStateNode): string {
  const initial = initialOf(target);
  return initial ? endOf(initial) : idOf(target);
}

/** The labels of the arrows between each pair of states. */
function arrowsOf(root: AnyStateNode): Map<string, string[]> {
  const arrows = new Map<string, string[]>();
  for (const node of nodesOf(root)) {
    for (const [type, branches] of handlersOf(node)) {
      branches.forEach((branch, index) => {
        for (const target of branch.target ?? []) {
          const arrow = `${startOf(node)} --> ${endOf(target)}`;
          const label = branchLabel(eventLabel(node, type), branch, index);
          arrows.set(arrow, [...(arrows.get(arrow) ?? []), label]);
        }
      });
    }
  }
  return arrows;
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function contentsOf(node: AnyStateNode, sources: ReadonlySet<string | undefined>): string[] {
  const initial = initialOf(node);
  const lines = childrenOf(node).flatMap((child) => {
    const suffix = child.type === 'parallel' || child.type === 'history' ? ` (${child.type})` : '';
    const head = `state "${child.key}${suffix}" as ${idOf(child)}`;
    if (child.type === 'final') return [head, `${idOf(child)} --> [*]`];
    if (childrenOf(child).length === 0) return [head];
    return [`${head} {`, ...indent(contentsOf(child, sources)), '}'];
  });
  if (sources.has(anyStateIn(node))) lines.push(`state "any state" as ${anyStateIn(node)}`);
  if (initial) lines.push(`[*] --> ${idOf(initial)}`);
  return lines;
}

/** The machine in Mermaid's `stateDiagram-v2`. Transitions without a target are left out. */
export function statechartOf({ root, id }: AnyStateMachine): string {
  const arrows = arrowsOf(root);
  const contents = contentsOf(root, new Set([...arrows.keys()].map((key) => key.split(' ')[0])));
  const states =
    root.type === 'parallel'
      ? [`state "${id} (parallel)" as s {`, ...indent(contents), '}']
      : contents.length > 0
        ? contents
        : [`state "${id}" as s`, '[*] --> s'];
  // Arrows go last and outside every box: inside one, Mermaid would move both ends into it.
  const lines = [...arrows].map(([arrow, labels]) => `${arrow}: ${labels.join('<br>')}`);
  return ['stateDiagram-v2', ...indent([...states, ...lines])].join('\n');
}
