import { ActionButton, Checkbox, NumberField, Switch } from '@adobe/react-spectrum';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { OVERDUE_MINUTES, PUSH_SUBJECTS, type PushPreferences } from '../../../../contract/push';
import { ClockField } from '../../../ui/DateFields';
import { FailureNotice, Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { describeOutcome, dialogText as text, obstacleText } from './alerts-dialog.text';
import { hasGoodQuietHours, type PushRef } from './push.machine';

const NIGHT = { from: '22:00', to: '08:00' };

export function PushSettings({ push }: { push: PushRef }): ReactNode {
  const snapshot = useSelector(push, (snapshot) => snapshot);
  const { settings, changes, failure, saveFailure } = snapshot.context;
  const retry = (type: 'push.retry' | 'preferences.retry'): ReactNode => (
    <TextButton onPress={() => push.send({ type })}>{text.retry}</TextButton>
  );

  if (snapshot.matches('noAccount')) return <Notice tone="info">{text.noAccount}</Notice>;
  if (snapshot.matches('failed')) {
    return (
      <FailureNotice title={text.loadFailed} failure={failure} actions={retry('push.retry')} />
    );
  }
  if (!settings) return <p className="alerts__hint">{text.loading}</p>;

  return (
    <>
      <Device push={push} />
      <h4>{text.subjects}</h4>
      <p className="alerts__hint">{text.subjectsHint}</p>
      <Preferences
        {...settings}
        preferences={{ ...settings.preferences, ...changes }}
        change={(changes) => push.send({ type: 'preferences.change', changes })}
      />
      <FailureNotice
        title={text.saveFailed}
        failure={saveFailure}
        actions={retry('preferences.retry')}
      />
    </>
  );
}

function Device({ push }: { push: PushRef }): ReactNode {
  const snapshot = useSelector(push, (snapshot) => snapshot);
  const { obstacle, outcome, failure } = snapshot.context;
  const isOn = snapshot.matches({ loaded: { device: 'on' } });
  const isTurningOn = snapshot.matches({ loaded: { device: 'turningOn' } });
  const isTesting = snapshot.matches({ loaded: { device: { on: 'testing' } } });

  return (
    <>
      {!snapshot.matches({ loaded: { device: 'impossible' } }) && (
        <>
          <Switch
            isEmphasized
            isSelected={isOn}
            onChange={(isOn) => push.send({ type: isOn ? 'push.turnOn' : 'push.turnOff' })}
          >
            {text.device}
          </Switch>
          <p className="alerts__hint" aria-live="polite">
            {isTurningOn ? text.turningOn : text.deviceHint}
          </p>
        </>
      )}
      {isOn && (
        <ActionButton marginY="size-50" onPress={() => push.send({ type: 'push.test' })}>
          {isTesting ? text.testing : text.test}
        </ActionButton>
      )}
      {obstacle && <Notice tone="warning">{obstacleText[obstacle]}</Notice>}
      {outcome && (
        <Notice tone={outcome.outcome === 'accepted' ? 'info' : 'negative'}>
          {describeOutcome(outcome)}
        </Notice>
      )}
      <FailureNotice title={text.deviceFailed} failure={failure} />
    </>
  );
}

interface PreferencesProps {
  preferences: PushPreferences;
  isOwner: boolean;
  timezone: string;
  change(changes: Partial<PushPreferences>): void;
}

function Preferences({ preferences, isOwner, timezone, change }: PreferencesProps): ReactNode {
  const { overdueMinutes, quietHours } = preferences;
  const isQuietGood = hasGoodQuietHours(preferences);
  return (
    <>
      {PUSH_SUBJECTS.map((subject) => (
        <Checkbox
          key={subject}
          isEmphasized
          isSelected={preferences[subject]}
          onChange={(isOn) => change({ [subject]: isOn })}
        >
          {text[subject]}
        </Checkbox>
      ))}
      {isOwner && (
        <Checkbox
          isEmphasized
          isSelected={overdueMinutes !== null}
          onChange={(isOn) => change({ overdueMinutes: isOn ? OVERDUE_MINUTES.usual : null })}
        >
          {text.overdue}
        </Checkbox>
      )}
      {isOwner && overdueMinutes !== null && (
        <div className="alerts__fields">
          <NumberField
            label={text.overdueMinutes}
            width="size-2000"
            step={1}
            minValue={OVERDUE_MINUTES.min}
            maxValue={OVERDUE_MINUTES.max}
            value={overdueMinutes}
            onChange={(minutes) => change({ overdueMinutes: minutes || overdueMinutes })}
          />
        </div>
      )}
      <Switch
        isEmphasized
        isSelected={quietHours !== null}
        onChange={(isOn) => change({ quietHours: isOn ? NIGHT : null })}
      >
        {text.quiet}
      </Switch>
      {quietHours && (
        <>
          <div className="alerts__fields" role="group" aria-label={text.quiet}>
            {(['from', 'to'] as const).map((end) => (
              <ClockField
                key={end}
                width="100%"
                label={text.quietEnds[end]}
                value={quietHours[end]}
                onChange={(time) => change({ quietHours: { ...quietHours, [end]: time } })}
              />
            ))}
          </div>
          <p className="alerts__hint">{text.quietHint(timezone)}</p>
          {!isQuietGood && <Notice tone="negative">{text.quietWrong}</Notice>}
        </>
      )}
    </>
  );
}
