import type { ReactNode } from 'react';
import './placeholder.css';

interface Props {
  icon: ReactNode;
  title: string;
  hint?: string;
  level?: 1 | 2 | 3;
  isAlert?: boolean;
  /** What can be done about it. */
  children?: ReactNode;
}

/** Fills a pane that has nothing to show, and says why. */
export function Placeholder({ icon, title, hint, level = 2, isAlert, children }: Props): ReactNode {
  const Heading = `h${level}` as const;
  return (
    <div className="placeholder" role={isAlert ? 'alert' : undefined}>
      <span className="placeholder__icon">{icon}</span>
      <Heading className="placeholder__title">{title}</Heading>
      {hint && <p className="placeholder__hint">{hint}</p>}
      {children && <div className="placeholder__actions">{children}</div>}
    </div>
  );
}
