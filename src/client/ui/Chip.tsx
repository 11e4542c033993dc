import type { ReactNode } from 'react';
import './chip.css';

/** A small label, such as a tag. */
export function Chip({ tone, children }: { tone?: 'notice'; children: string }): ReactNode {
  return <span className={tone ? `chip chip--${tone}` : 'chip'}>{children}</span>;
}
