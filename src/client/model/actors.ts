import { fromCallback, type EventObject, type Subscription } from 'xstate';

/** Names an action or a guard of `setup`, and hands it the event as its params. */
export const withEvent = <Name extends string>(type: Name) => ({
  type,
  params: <Event>({ event }: { event: Event }): Event => event,
});

/** The same with what an invoked actor produced. */
export const withOutput = <Name extends string>(type: Name) => ({
  type,
  params: <Output>({ event }: { event: { output: Output } }): Output => event.output,
});

/** An actor seen only as what it announces to whoever subscribes. */
export interface Source<Event extends EventObject> {
  on(type: '*', listener: (event: Event) => void): Subscription;
}

/** Invoke it to receive all that these actors announce. One that the setting lacks is null. */
export const subscription = fromCallback<EventObject, readonly (Source<EventObject> | null)[]>(
  ({ input, sendBack }) => {
    const subscriptions = input.map((source) => source?.on('*', sendBack));
    return () => subscriptions.forEach((one) => one?.unsubscribe());
  },
);

/** One kind of a source's events, for a machine that runs in many copies. */
export const only = <Event extends EventObject>(
  source: Source<Event> | null,
  type: Event['type'],
): Source<Event> | null =>
  source && {
    on: (_, listener) => source.on('*', (event) => event.type === type && listener(event)),
  };
