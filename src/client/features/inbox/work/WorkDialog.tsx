import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Busy } from '../../../ui/Busy';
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
  const { typedTime } = snapshot.context;
  const isLater = snapshot.can({ type: 'chat.snooze' });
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
      <TextField
        type="datetime-local"
        width="100%"
        label={text.otherTime}
        value={typedTime}
        validationState={typedTime && !isLater ? 'invalid' : undefined}
        errorMessage={text.pastTime}
        onChange={(text) => work.send({ type: 'time.type', text })}
      />
      <Button
        variant="accent"
        alignSelf="end"
        isDisabled={!isLater}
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
