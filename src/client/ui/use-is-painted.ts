import { startTransition, useEffect, useState } from 'react';

/**
 * False until the component's first frame is on the screen. What `useDeferredValue` puts off
 * is often drawn before that frame, and so holds it up all the same.
 */
export function useIsPainted(): boolean {
  const [isPainted, setIsPainted] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    const frame = requestAnimationFrame(() => {
      timer = window.setTimeout(() => startTransition(() => setIsPainted(true)));
    });
    return () => {
      cancelAnimationFrame(frame);
      window.clearTimeout(timer);
    };
  }, []);
  return isPainted;
}
