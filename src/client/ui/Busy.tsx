import { ProgressCircle } from '@adobe/react-spectrum/ProgressCircle';
import { useEffect, useState, type ReactNode } from 'react';
import './placeholder.css';

const BRIEF_MS = 200;

interface Props {
  label: string;
  /** The wait is usually so short that a spinner would only flash, and delay what follows it. */
  isBrief?: boolean;
}

/** Fills a pane whose content is on its way. */
export function Busy({ label, isBrief = false }: Props): ReactNode {
  const [isShown, setIsShown] = useState(!isBrief);
  useEffect(() => {
    if (isShown) return;
    const timer = setTimeout(() => setIsShown(true), BRIEF_MS);
    return () => clearTimeout(timer);
  }, [isShown]);

  return (
    <div className="placeholder placeholder--busy" role="status">
      {isShown && <ProgressCircle isIndeterminate aria-label={label} />}
      <p className={isShown ? 'placeholder__hint' : 'visually-hidden'}>{label}</p>
    </div>
  );
}
