import { isMachineSnapshot, type AnyActorRef, type AnyStateNode } from 'xstate';
import { machineOf, type View } from './relay';

/** XState's own event types that end in an actor's id. */
const ABOUT_ACTOR = /^(xstate\.(?:done\.actor|error\.actor|snapshot))\.(.*)$/s;

function sizeOf(value: unknown): number | null {
  if (Array.isArray(value)) return value.length;
  if (value instanceof Map || value instanceof Set) return value.size;
  const isPagedList = typeof value === 'object' && value !== null && 'items' in value;
  return isPagedList ? sizeOf(value.items) : null;
}

/** Only a context's own fields are looked at: deeper down, a key may itself be data. */
const countsOf = (context: object): Record<string, { count: number }> =>
  Object.fromEntries(
    Object.entries(context).flatMap(([field, value]) => {
      const count = sizeOf(value);
      return count === null ? [] : [[field, { count }]];
    }),
  );

const kindOf = (actor: AnyActorRef): string =>
  typeof actor.src === 'string' ? actor.src : (machineOf(actor)?.id ?? 'actor');

/** Whether the id is spelled out in a definition, and so holds no data. */
const invokes = (node: AnyStateNode | undefined, id: string): boolean =>
  node !== undefined &&
  (node.invoke.some((invoked) => invoked.id === id) ||
    Object.values(node.states).some((child) => invokes(child, id)));

/**
 * An allow-list: states, event types and counts. An id made at run time may hold a chat's id,
 * which on some servers is a phone number, so such an actor is numbered: `conversation 1`.
 */
export function createPrivateView(): View {
  const names = new Map<string, string>();
  const lastNumbers = new Map<string, number>();

  function newName(actor: AnyActorRef): string {
    const kind = kindOf(actor);
    if (actor.id === kind || invokes(machineOf(actor._parent)?.root, actor.id)) return actor.id;
    const number = (lastNumbers.get(kind) ?? 0) + 1;
    lastNumbers.set(kind, number);
    return `${kind} ${number}`;
  }

  return {
    name(actor) {
      const name = names.get(actor.id) ?? newName(actor);
      names.set(actor.id, name);
      return name;
    },
    event: ({ type }) => ({
      type: type.replace(ABOUT_ACTOR, (_, kind, id) => `${kind}.${names.get(id) ?? 'unknown'}`),
    }),
    snapshot: (snapshot) =>
      isMachineSnapshot(snapshot)
        ? { status: snapshot.status, value: snapshot.value, context: countsOf(snapshot.context) }
        : { status: snapshot.status },
  };
}
