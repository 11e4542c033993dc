import { Link } from '@adobe/react-spectrum/Link';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import './notice.css';

interface Props {
  onPress: () => void;
  'aria-label'?: string;
  isDisabled?: boolean;
  children: string;
}

/** A button that looks like a link, for strips and bubbles too slim for a full one. */
export function TextButton({ children, isDisabled, ...props }: Props): ReactNode {
  // Such a button often goes away with what it was pressed for. Focus then stays in the vicinity.
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current;
    return () => {
      if (!element?.matches(':focus-visible')) return;
      const area = element.closest('[role=group], section, aside, main');
      requestAnimationFrame(() => {
        if (document.activeElement === document.body)
          area?.querySelector<HTMLElement>('textarea, button')?.focus();
      });
    };
  }, []);

  return (
    <Link {...props} UNSAFE_className="text-button">
      <button ref={button} type="button" role="button" disabled={isDisabled}>
        {children}
      </button>
    </Link>
  );
}
