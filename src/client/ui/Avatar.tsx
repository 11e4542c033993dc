import User from '@spectrum-icons/workflow/User';
import type { ReactNode } from 'react';
import './avatar.css';

const HUES = ['blue', 'seafoam', 'magenta', 'indigo', 'orange', 'green', 'fuchsia'];

const initialsOf = (name: string): string =>
  (name.match(/(?<!\p{L})\p{L}/gu) ?? []).slice(0, 2).join('').toUpperCase();

const hueOf = (seed: string): string | undefined =>
  HUES[[...seed].reduce((sum, char) => sum + char.charCodeAt(0), 0) % HUES.length];

interface Props {
  name: string;
  /** Picks the colour, which then survives a renaming. */
  seed: string;
  children?: ReactNode;
}

export function Avatar({ name, seed, children }: Props): ReactNode {
  const background = `var(--spectrum-${hueOf(seed)}-background-color-default)`;
  return (
    <span className="avatar" style={{ background }}>
      <span className="avatar__initials" aria-hidden data-initials={initialsOf(name)}>
        {initialsOf(name) === '' && <User size="S" />}
      </span>
      {children}
    </span>
  );
}
