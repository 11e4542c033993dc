import Pause from '@spectrum-icons/workflow/PauseCircle';
import Play from '@spectrum-icons/workflow/PlayCircle';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { IconButton } from '../../ui/IconButton';
import type { ShopRef } from './shop.machine';
import { shopText as text } from './shop.text';

/** Stops the assistant in all chats at once, and starts it again. */
export function AssistantButton({ shop }: { shop: ShopRef }): ReactNode {
  const isEnabled = useSelector(shop, ({ context }) => context.shop?.assistantEnabled);
  if (isEnabled === undefined) return null;
  return (
    <IconButton
      label={isEnabled ? text.stopAssistant : text.startEverywhere}
      onPress={() => shop.send({ type: 'assistant.toggle' })}
    >
      {isEnabled ? <Pause /> : <Play />}
    </IconButton>
  );
}
