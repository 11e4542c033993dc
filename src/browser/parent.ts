import type { ActorRef, EventObject, Snapshot } from 'xstate';

/** The actor a child reports to, seen only as a taker of those reports. */
export type Parent<Report extends EventObject> = ActorRef<Snapshot<unknown>, Report>;
