import { useEffect } from 'react';
import type { ShortcutEvent, ShortcutsRef } from './shortcuts.machine';

/** By physical key, so that the Russian layout works too. */
function shortcutOf({
  code,
  key,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
  target,
}: KeyboardEvent): ShortcutEvent | null {
  const element = target instanceof Element ? target : null;
  if (element?.closest('[role=dialog], [role=alertdialog]')) return null;

  const hasCommand = ctrlKey || metaKey;
  if (code === 'KeyK' && hasCommand && !altKey && !shiftKey) return { type: 'search.focus' };
  if (code === 'KeyJ' && altKey && !hasCommand && !shiftKey) return { type: 'waiting.next' };

  const isTyping = element?.matches('textarea, input:not([type=checkbox])');
  const isQuestionMark = key === '?' || (code === 'Slash' && shiftKey);
  return isQuestionMark && !isTyping && !hasCommand && !altKey ? { type: 'sheet.open' } : null;
}

export function useShortcuts(shortcuts: ShortcutsRef): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const shortcut = shortcutOf(event);
      if (!shortcut) return;
      event.preventDefault();
      shortcuts.send(shortcut);
    }
    // Spectrum's fields keep key events from bubbling.
    window.addEventListener('keydown', onKeyDown, { capture: true });
    return () => window.removeEventListener('keydown', onKeyDown, { capture: true });
  }, [shortcuts]);
}
