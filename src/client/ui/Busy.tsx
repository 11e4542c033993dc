import { ProgressCircle } from '@adobe/react-spectrum/ProgressCircle';
import type { ReactNode } from 'react';
import './placeholder.css';

/** Fills a pane whose content is on its way. */
export function Busy({ label }: { label: string }): ReactNode {
  return (
    <div className="placeholder placeholder--busy" role="status">
      <ProgressCircle isIndeterminate aria-label={label} />
      <p className="placeholder__hint">{label}</p>
    </div>
  );
}
