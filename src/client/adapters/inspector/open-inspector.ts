import { createBrowserInspector } from '@statelyai/inspect';
import type { InspectionEvent } from 'xstate';
import { fullView } from './full-view';
import { createPrivateView } from './private-view';
import { relayTo } from './relay';

/** Replayed when the inspector's page connects. The actors are announced in the earliest ones. */
const MESSAGES_KEPT = 10_000;

/** Opens Stately's page in a new tab. `mode` is the value of `?inspect`. */
export function openInspector(mode: string): (event: InspectionEvent) => void {
  const { adapter } = createBrowserInspector({
    maxDeferredEvents: MESSAGES_KEPT,
    // Messages are plain data already, and the default would cut lists at ten items.
    serialize: (message) => message,
  });
  return relayTo(adapter, mode === 'full' ? fullView : createPrivateView());
}
