import Bell from '@spectrum-icons/workflow/Bell';
import Keyboard from '@spectrum-icons/workflow/Keyboard';
import { useSelector } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import { IconButton } from '../../ui/IconButton';
import { lazyView } from '../../ui/lazy-view';
import { alertsText } from './alerts/alerts.text';
import type { Team } from './inbox.context';
import { shortcutsText } from './shortcuts/shortcuts.text';
import { useShortcuts } from './shortcuts/use-shortcuts';

const AlertsDialog = lazyView(async () => (await import('./alerts/AlertsDialog')).AlertsDialog);
const ShortcutsSheet = lazyView(
  async () => (await import('./shortcuts/ShortcutsSheet')).ShortcutsSheet,
);

/** The buttons above the list that only our server gives a use to, and their dialogs. */
export function TeamTools({
  alerts,
  shortcuts,
  hasButtons,
}: Team & { hasButtons: boolean }): ReactNode {
  const areAlertsOpen = useSelector(alerts, (snapshot) => snapshot.matches('open'));
  const isSheetOpen = useSelector(shortcuts, (snapshot) => snapshot.matches('showingSheet'));
  useShortcuts(shortcuts);
  if (!hasButtons) return null;

  return (
    <>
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
