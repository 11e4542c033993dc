import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';

export const childrenOf = (node: AnyStateNode): AnyStateNode[] => Object.values(node.states);

/** The node and all below it, in the order they are written. */
export const nodesOf = (node: AnyStateNode): AnyStateNode[] => [
  node,
  ...childrenOf(node).flatMap(nodesOf),
];

/** Each event type that the node handles, with its branches. `always` has the empty type. */
export const handlersOf = (node: AnyStateNode): [string, AnyTransitionDefinition[]][] => [
  ...node.transitions,
  ...(node.always ? [['', node.always] as [string, AnyTransitionDefinition[]]] : []),
];

export const initialOf = (node: AnyStateNode): AnyStateNode | undefined =>
  node.type === 'compound' ? node.initial.target[0] : undefined;
