import type { ActionButton } from '@adobe/react-spectrum/ActionButton';
import Book from '@spectrum-icons/workflow/Book';
import { useSelector } from '@xstate/react';
import { useEffect, useRef, type ComponentRef, type ReactNode } from 'react';
import { IconButton } from '../../../ui/IconButton';
import type { GuideRef } from '../guide.machine';
import { guideText } from '../guide.text';

export function KnowledgePanelButton({ guide }: { guide: GuideRef }): ReactNode {
  const panel = useSelector(guide, ({ context }) => context.panel);
  const isOpen = useSelector(panel, (snapshot) => snapshot.matches('open'));

  // Focus that was inside the panel has nowhere to be once it closes.
  const button = useRef<ComponentRef<typeof ActionButton>>(null);
  const wasOpen = useRef(isOpen);
  useEffect(() => {
    if (wasOpen.current && !isOpen && document.activeElement === document.body)
      button.current?.focus();
    wasOpen.current = isOpen;
  }, [isOpen]);

  return (
    <IconButton
      ref={button}
      label={guideText.knowledge}
      aria-expanded={isOpen}
      onPress={() => panel.send({ type: 'panel.toggle' })}
    >
      <Book />
    </IconButton>
  );
}
