/** Safari ends a composition before its Enter arrives, and marks that Enter only with this code. */
const COMPOSITION_KEY_CODE = 229;

/** Enter sends, unless Shift is held or an input method is using it to confirm a word. */
export const isSendKey = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' &&
  !event.shiftKey &&
  !event.isComposing &&
  event.keyCode !== COMPOSITION_KEY_CODE;
