import Book from '@spectrum-icons/workflow/Book';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { IconButton } from '../../../ui/IconButton';
import { useReturnFocus } from '../../../ui/use-return-focus';
import type { GuideRef } from '../guide.machine';
import { guideText } from '../guide.text';

export function KnowledgePanelButton({ guide }: { guide: GuideRef }): ReactNode {
  const panel = useSelector(guide, ({ context }) => context.panel);
  const isOpen = useSelector(panel, (snapshot) => snapshot.matches('open'));
  const button = useReturnFocus(isOpen);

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
