import {
  createMachine,
  getStateNodes,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
  type AnyStateNodeConfig,
} from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { childrenOf, handlersOf, nodesOf } from '../../src/tooling/machines/definition';

/** Timers, replies and `always` become ordinary events, so that the walk decides when they come. */
const stepOf = (type: string) => (type === '' ? 'always' : type.replace(/^xstate\./, 'step.'));

const branchOf = (node: AnyStateNode, index: number) => `${node.id} ${index}`;

/** The same states and transitions with no effects. A guard passes when the event names it. */
function skeletonOf(node: AnyStateNode): AnyStateNodeConfig {
  const { initial, history, target } = node.config;
  const on = handlersOf(node).map(([type, branches]) => [
    stepOf(type),
    branches.map((branch, index) => ({
      target: branch.target?.map(({ id }) => `#${id}`),
      reenter: branch.reenter,
      guard: ({ event }: { event: AnyEventObject }) =>
        !branch.guard || event.passes === branchOf(node, index),
    })),
  ]);
  return {
    id: node.id,
    type: node.type,
    initial: typeof initial === 'object' ? initial.target : initial,
    history,
    target,
    on: Object.fromEntries(on),
    states: Object.fromEntries(childrenOf(node).map((child) => [child.key, skeletonOf(child)])),
  };
}

function isDone(node: AnyStateNode, active: AnyStateNode[]): boolean {
  return node.type === 'parallel'
    ? childrenOf(node).every((region) => isDone(region, active))
    : childrenOf(node).some((child) => child.type === 'final' && active.includes(child));
}

function stepsFrom(active: AnyStateNode[]): AnyEventObject[] {
  const isPassingThrough = active.some(({ always }) =>
    always?.some(({ guard, target }) => !guard && target),
  );
  return active.flatMap((node) =>
    handlersOf(node)
      .filter(([type]) => type === '' || !isPassingThrough)
      .filter(([type]) => type !== `xstate.done.state.${node.id}` || isDone(node, active))
      .flatMap(([type, branches]) =>
        branches.map((_, index) => ({
          type: stepOf(type).replace('*', 'anything'),
          passes: branchOf(node, index),
        })),
      ),
  );
}

/**
 * The ids of the states that no sequence of events leads to, found by walking the machine's own
 * transitions with every guard going both ways, and every timer and reply arriving.
 *
 * So a state is reported when nothing reachable targets it, or when an unguarded transition always
 * wins over the one that does. It does not prove that real data can satisfy a guard, or that anyone
 * sends an event: that is for each machine's own tests.
 */
export function unreachableStates({ root }: AnyStateMachine): string[] {
  const activeIn = ({ value }: AnyMachineSnapshot) => [root, ...getStateNodes(root, value)];
  const paths = getShortestPaths(createMachine(skeletonOf(root)) as AnyStateMachine, {
    events: (snapshot) => (snapshot.status === 'active' ? stepsFrom(activeIn(snapshot)) : []),
    serializeState: ({ value }) => JSON.stringify(value),
  });
  const reached = new Set(paths.flatMap(({ state }) => activeIn(state)));
  return nodesOf(root)
    .filter((node) => node.type !== 'history' && !reached.has(node))
    .map(({ id }) => id);
}
