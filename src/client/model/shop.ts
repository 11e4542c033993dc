import type { FirstSteps, Gap } from '../../contract/shop';

export interface Shop {
  /** Which steps of setting up are done, while the owner wants to see that. */
  firstSteps?: FirstSteps;
  hasSamples: boolean;
  assistantEnabled: boolean;
  /** The configured messengers. `trouble` says why one is down. */
  channels: readonly { name: string; trouble: string | null; canSend?: boolean }[];
  /** Messages that are known to be missing. */
  gaps?: readonly Gap[];
  /** The messengers, and the model, that wait for the owner after a restore. */
  pausedConnections?: readonly string[];
}
