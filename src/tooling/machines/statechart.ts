import type { AnyStateMachine, AnyStateNode } from 'xstate';
import { childrenOf, handlersOf, initialOf, nodesOf } from './definition';
import { branchLabel, eventLabel } from './labels';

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
