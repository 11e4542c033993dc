import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import type { ComponentProps, ReactNode } from 'react';

type Props = ComponentProps<typeof ActionButton> & { label: string };

/** A quiet button whose name also shows on hover. Spectrum's tooltips would weigh on the first load. */
export function IconButton({ label, ...props }: Props): ReactNode {
  return (
    <span title={label}>
      <ActionButton isQuiet aria-label={label} {...props} />
    </span>
  );
}
