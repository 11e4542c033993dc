import { useEffect } from 'react';

/** iOS lays its keyboard over the page instead of shrinking it, which would hide the composer. */
export function useVisualViewport(): void {
  useEffect(() => {
    const viewport = window.visualViewport;
    if (!viewport) return;
    const fit = (): void => {
      const height = Math.round(viewport.height * viewport.scale);
      document.documentElement.style.setProperty('--visible-height', `${height}px`);
      if (viewport.scale === 1) window.scrollTo(0, 0);
    };
    viewport.addEventListener('resize', fit);
    return () => viewport.removeEventListener('resize', fit);
  }, []);
}
