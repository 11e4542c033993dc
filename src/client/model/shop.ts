export interface Shop {
  hasSamples: boolean;
  assistantEnabled: boolean;
  /** The configured messengers. `trouble` says why one is down. */
  channels: readonly { name: string; trouble: string | null }[];
}
