import type { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { useEffect, useRef, type ComponentRef, type Ref } from 'react';

type Button = ComponentRef<typeof ActionButton>;

/** For the button that opens something in place. It takes back the focus that closing drops. */
export function useReturnFocus(isOpen: boolean): Ref<Button> {
  const button = useRef<Button>(null);
  const wasOpen = useRef(isOpen);
  useEffect(() => {
    if (wasOpen.current && !isOpen && document.activeElement === document.body)
      button.current?.focus();
    wasOpen.current = isOpen;
  }, [isOpen]);
  return button;
}
