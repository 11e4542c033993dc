import { Switch } from '@adobe/react-spectrum/Switch';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Notice } from '../../../ui/Notice';
import { Sheet } from '../../../ui/Sheet';
import { TextButton } from '../../../ui/TextButton';
import { dialogText as text } from './alerts-dialog.text';
import type { AlertsRef } from './alerts.machine';
import { alertsText } from './alerts.text';
import { PushSettings } from './PushSettings';
import './alerts.css';

export function AlertsDialog({ alerts }: { alerts: AlertsRef }): ReactNode {
  const snapshot = useSelector(alerts, (snapshot) => snapshot);
  const { sound, desktop } = snapshot.context.settings;
  const loader = snapshot.children.push;
  const push = useSelector(loader, (snapshot) => snapshot?.context.screen ?? undefined);
  const isLost = useSelector(loader, (snapshot) => snapshot?.matches('failed'));
  const isPushOn = useSelector(push, (snapshot) => snapshot?.matches({ loaded: { device: 'on' } }));
  const retry = (): void => loader?.send({ type: 'screen.retry' });

  return (
    <Sheet title={alertsText.title} onClose={() => alerts.send({ type: 'dialog.close' })}>
      <section className="alerts">
        <h3>{text.whileOpen}</h3>
        <p className="alerts__hint">{text.whileOpenHint}</p>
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
          isDisabled={isPushOn}
          onChange={(isOn) => alerts.send({ type: 'desktop.set', isOn })}
        >
          {text.desktop}
        </Switch>
        {snapshot.matches({ open: 'refused' }) && <Notice tone="negative">{text.refused}</Notice>}
      </section>
      <section className="alerts">
        <h3>{text.whileClosed}</h3>
        {push && <PushSettings push={push} />}
        {isLost && (
          <Notice tone="negative" actions={<TextButton onPress={retry}>{text.retry}</TextButton>}>
            {text.loadFailed}
          </Notice>
        )}
      </section>
    </Sheet>
  );
}
