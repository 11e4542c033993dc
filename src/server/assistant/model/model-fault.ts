/** Carries a code and nothing else, since a provider's own error may quote the key or the text. */
export class ModelFault extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}
