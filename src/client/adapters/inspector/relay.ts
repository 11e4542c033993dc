import type { StatelyInspectionEvent } from '@statelyai/inspect';
import {
  StateMachine,
  type AnyActorRef,
  type AnyEventObject,
  type AnyStateMachine,
  type InspectionEvent,
  type Snapshot,
} from 'xstate';

/** The release of @statelyai/inspect whose messages these are. */
const PROTOCOL_VERSION = '0.7.2';

/** What the inspector's page may know. Whatever it returns must be plain data. */
export interface View {
  name(actor: AnyActorRef): string;
  event(event: AnyEventObject): AnyEventObject;
  snapshot(snapshot: Snapshot<unknown>): object;
}

export const machineOf = (actor: AnyActorRef | undefined): AnyStateMachine | undefined =>
  actor && 'logic' in actor && actor.logic instanceof StateMachine ? actor.logic : undefined;

/** The statechart to draw: source code, less the initial context, which a port may have filled. */
function definitionOf(actor: AnyActorRef, name: string): string {
  const config = machineOf(actor)?.config ?? { id: name };
  return JSON.stringify({ ...config, context: undefined }, (_key, value: unknown) =>
    typeof value === 'function' ? { type: value.name } : value,
  );
}

function messageOf(happened: InspectionEvent, view: View): object | null {
  // Typed loosely by XState, but always a whole actor.
  const actor = happened.actorRef as AnyActorRef;
  switch (happened.type) {
    case '@xstate.actor': {
      const name = view.name(actor);
      return {
        name,
        parentId: actor._parent?.sessionId,
        definition: definitionOf(actor, name),
        snapshot: view.snapshot(actor.getSnapshot()),
      };
    }
    case '@xstate.event':
      return { event: view.event(happened.event), sourceId: happened.sourceRef?.sessionId };
    case '@xstate.snapshot':
      return { event: view.event(happened.event), snapshot: view.snapshot(happened.snapshot) };
    default:
      return null;
  }
}

/**
 * The root actor's `inspect` option. It stands in for the library's own observer, which flattens
 * Maps and copies every field, so that the page gets nothing that `view` has not chosen.
 */
export const relayTo =
  (page: { send(message: StatelyInspectionEvent): void }, view: View) =>
  (happened: InspectionEvent): void =>
    // An actor is announced before it has a snapshot.
    queueMicrotask(() => {
      const message = messageOf(happened, view);
      if (!message) return;
      page.send({
        ...message,
        type: happened.type,
        sessionId: happened.actorRef.sessionId,
        rootId: happened.rootId,
        createdAt: String(Date.now()),
        id: null,
        _version: PROTOCOL_VERSION,
      } as unknown as StatelyInspectionEvent);
    });
