import type { TextArea } from '@adobe/react-spectrum/TextArea';
import { useCallback, useEffect, useRef, type ComponentRef, type RefObject } from 'react';

interface ComposerFocus {
  field: RefObject<ComponentRef<typeof TextArea> | null>;
  focus: () => void;
}

/** Puts the caret after the draft as a chat opens, except where that would raise a keyboard. */
export function useComposerFocus(): ComposerFocus {
  const field = useRef<ComponentRef<typeof TextArea>>(null);
  const focus = useCallback(() => field.current?.focus(), []);

  useEffect(() => {
    if (window.matchMedia('(pointer: coarse)').matches) return;
    const input = field.current?.getInputElement();
    input?.focus();
    input?.setSelectionRange(input.value.length, input.value.length);
  }, []);

  return { field, focus };
}
