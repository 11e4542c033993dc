import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Busy } from '../../../ui/Busy';
import { ClockField, DayField } from '../../../ui/DateFields';
import { Notice } from '../../../ui/Notice';
import { Sheet } from '../../../ui/Sheet';
import { TextButton } from '../../../ui/TextButton';
import type { ChatWorkRef } from './chat-work.machine';
import { SNOOZES, type SnoozeName } from './snooze-times';
import { workText as text } from './work.text';

interface Props {
  work: ChatWorkRef;
  assigneeId: string | undefined;
}

/** Asks until when, or to whom. */
export function WorkDialog(props: Props): ReactNode {
  const isSnooze = useSelector(props.work, (snapshot) => snapshot.matches('choosingTime'));
  return (
    <Sheet
      title={isSnooze ? text.snoozeTitle : text.handTitle}
      onClose={() => props.work.send({ type: 'dialog.close' })}
    >
      {isSnooze ? <Times {...props} /> : <Colleagues {...props} />}
    </Sheet>
  );
}

function Times({ work }: Props): ReactNode {
  const snapshot = useSelector(work, (snapshot) => snapshot);
  const { typed } = snapshot.context;
  const canSnooze = snapshot.can({ type: 'chat.snooze' });
  return (
    <>
      <p>{text.snoozeHint}</p>
      <div className="work-choices">
        {(Object.keys(SNOOZES) as SnoozeName[]).map((name) => (
          <ActionButton key={name} onPress={() => work.send({ type: 'chat.snooze', name })}>
            {text.snoozes[name]}
          </ActionButton>
        ))}
      </div>
      <div className="work-time">
        <DayField
          width="100%"
          label={text.otherDay}
          value={typed.day}
          validationState={typed.day && typed.time && !canSnooze ? 'invalid' : undefined}
          errorMessage={text.badTime}
          onChange={(day) => work.send({ type: 'time.type', typed: { day } })}
        />
        <ClockField
          width="size-1000"
          label={text.otherTime}
          value={typed.time}
          onChange={(time) => work.send({ type: 'time.type', typed: { time } })}
        />
      </div>
      <Button
        variant="accent"
        alignSelf="end"
        isDisabled={!canSnooze}
        onPress={() => work.send({ type: 'chat.snooze' })}
      >
        {text.snooze}
      </Button>
    </>
  );
}

function Colleagues({ work, assigneeId }: Props): ReactNode {
  const snapshot = useSelector(work, (snapshot) => snapshot);
  const { staff, me } = snapshot.context;
  if (snapshot.matches({ choosingColleague: 'loading' })) return <Busy label={text.staffLoading} />;
  if (snapshot.matches({ choosingColleague: 'failed' })) {
    const retry = (
      <TextButton onPress={() => work.send({ type: 'handover.open' })}>{text.retry}</TextButton>
    );
    return <Notice tone="negative" title={text.staffFailed} actions={retry} />;
  }
  const hand = (assigneeId: string | null) => () => work.send({ type: 'chat.hand', assigneeId });
  return (
    <>
      <div className="work-choices">
        {staff
          .filter(({ id }) => id !== assigneeId)
          .map(({ id, name }) => (
            <ActionButton key={id} onPress={hand(id)}>
              {id === me ? text.you(name) : name}
            </ActionButton>
          ))}
      </div>
      {staff.length === 1 && <p>{text.noColleagues}</p>}
      {assigneeId && (
        <p>
          <TextButton onPress={hand(null)}>{text.nobody}</TextButton>
        </p>
      )}
    </>
  );
}
