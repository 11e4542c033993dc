export interface Shop {
  hasSamples: boolean;
}
