import { Switch } from '@adobe/react-spectrum/Switch';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Notice } from '../../../ui/Notice';
import { Sheet } from '../../../ui/Sheet';
import type { AlertsRef } from './alerts.machine';
import { alertsText as text } from './alerts.text';

export function AlertsDialog({ alerts }: { alerts: AlertsRef }): ReactNode {
  const snapshot = useSelector(alerts, (snapshot) => snapshot);
  const { sound, desktop } = snapshot.context.settings;
  return (
    <Sheet title={text.title} onClose={() => alerts.send({ type: 'dialog.close' })}>
      <p>{text.hint}</p>
      <Switch
        isEmphasized
        isSelected={sound}
        onChange={(isOn) => alerts.send({ type: 'sound.set', isOn })}
      >
        {text.sound}
      </Switch>
      <Switch
        isEmphasized
        isSelected={desktop}
        onChange={(isOn) => alerts.send({ type: 'desktop.set', isOn })}
      >
        {text.desktop}
      </Switch>
      {snapshot.matches({ open: 'refused' }) && <Notice tone="negative">{text.refused}</Notice>}
    </Sheet>
  );
}
