import type { Shop } from '../shop';

export interface ShopPort {
  read(signal: AbortSignal): Promise<Shop>;
  setAssistant(isEnabled: boolean): Promise<Shop>;
  removeSamples(): Promise<Shop>;
}
