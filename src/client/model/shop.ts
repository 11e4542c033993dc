export interface Shop {
  hasSamples: boolean;
  assistantEnabled: boolean;
}
