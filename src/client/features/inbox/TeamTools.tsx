import Bell from '@spectrum-icons/workflow/Bell';
import Filter from '@spectrum-icons/workflow/Filter';
import Keyboard from '@spectrum-icons/workflow/Keyboard';
import { useSelector } from '@xstate/react';
import { Suspense, useEffect, type ReactNode } from 'react';
import { IconButton } from '../../ui/IconButton';
import { lazyView } from '../../ui/lazy-view';
import { alertsText } from './alerts/alerts.text';
import { chatListText } from './chat-list/chat-list.text';
import type { Team } from './inbox.machine';
import type { ShortcutEvent, ShortcutsRef } from './shortcuts/shortcuts.machine';
import { shortcutsText } from './shortcuts/shortcuts.text';

const AlertsDialog = lazyView(async () => (await import('./alerts/AlertsDialog')).AlertsDialog);
const ShortcutsSheet = lazyView(
  async () => (await import('./shortcuts/ShortcutsSheet')).ShortcutsSheet,
);

/** The buttons above the list that only our server gives a use to, and their dialogs. */
export function TeamTools({
  alerts,
  shortcuts,
  viewChoice,
  hasButtons,
}: Team & { hasButtons: boolean }): ReactNode {
  const areAlertsOpen = useSelector(alerts, (snapshot) => snapshot.matches('open'));
  const isSheetOpen = useSelector(shortcuts, (snapshot) => snapshot.matches('showingSheet'));
  const hasTools = useSelector(viewChoice, (snapshot) => snapshot.matches({ chosen: 'withTools' }));
  useShortcuts(shortcuts);
  if (!hasButtons) return null;

  return (
    <>
      <IconButton
        label={chatListText.tools}
        aria-expanded={hasTools}
        onPress={() => viewChoice.send({ type: 'tools.toggle' })}
      >
        <Filter />
      </IconButton>
      <span className="inbox__keyboard-only">
        <IconButton
          label={shortcutsText.title}
          onPress={() => shortcuts.send({ type: 'sheet.open' })}
        >
          <Keyboard />
        </IconButton>
      </span>
      <IconButton label={alertsText.title} onPress={() => alerts.send({ type: 'dialog.open' })}>
        <Bell />
      </IconButton>
      <Suspense>
        {areAlertsOpen && <AlertsDialog alerts={alerts} />}
        {isSheetOpen && <ShortcutsSheet shortcuts={shortcuts} />}
      </Suspense>
    </>
  );
}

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

function useShortcuts(shortcuts: ShortcutsRef): void {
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
