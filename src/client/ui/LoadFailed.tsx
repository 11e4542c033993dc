import { Button } from '@adobe/react-spectrum/Button';
import Alert from '@spectrum-icons/workflow/Alert';
import type { ComponentProps, ReactNode } from 'react';
import { Placeholder } from './Placeholder';

type Props = Omit<ComponentProps<typeof Placeholder>, 'icon' | 'isAlert'> & { onRetry: () => void };

/** Fills a pane whose content did not come, and offers to try again. */
export function LoadFailed({ onRetry, children, ...placeholder }: Props): ReactNode {
  return (
    <Placeholder icon={<Alert />} isAlert {...placeholder}>
      <Button variant="accent" onPress={onRetry}>
        Повторить
      </Button>
      {children}
    </Placeholder>
  );
}
