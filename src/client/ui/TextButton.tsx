import { Link } from '@adobe/react-spectrum/Link';
import type { ReactNode } from 'react';
import './notice.css';

interface Props {
  onPress: () => void;
  'aria-label'?: string;
  children: string;
}

/** A button that looks like a link, for strips and bubbles too slim for a full one. */
export function TextButton({ children, ...props }: Props): ReactNode {
  return (
    <Link {...props} UNSAFE_className="text-button">
      <button type="button" role="button">
        {children}
      </button>
    </Link>
  );
}
