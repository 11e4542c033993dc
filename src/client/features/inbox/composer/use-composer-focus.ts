import type { TextArea } from '@adobe/react-spectrum/TextArea';
import { useCallback, useEffect, useRef, type ComponentRef, type RefObject } from 'react';
import type { ComposerRef } from './composer.machine';

interface ComposerFocus {
  field: RefObject<ComponentRef<typeof TextArea> | null>;
  focus: () => void;
  getInput: () => HTMLElement | null | undefined;
}

/** Puts the caret after the draft as a chat opens, except where that would raise a keyboard. */
export function useComposerFocus(composer: ComposerRef): ComposerFocus {
  const field = useRef<ComponentRef<typeof TextArea>>(null);
  const focus = useCallback(() => field.current?.focus(), []);
  const getInput = useCallback(() => field.current?.getInputElement(), []);

  useEffect(() => {
    if (window.matchMedia('(pointer: coarse)').matches) return;
    const input = field.current?.getInputElement();
    input?.focus();
    input?.setSelectionRange(input.value.length, input.value.length);
  }, []);

  useEffect(() => composer.on('draft.inserted', focus).unsubscribe, [composer, focus]);

  return { field, focus, getInput };
}
