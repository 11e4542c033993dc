import { Button } from '@adobe/react-spectrum/Button';
import Help from '@spectrum-icons/workflow/Help';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { explainFailure } from '../../../model/failure.text';
import { Notice } from '../../../ui/Notice';
import { Placeholder } from '../../../ui/Placeholder';
import { TextButton } from '../../../ui/TextButton';
import type { CalendarRef } from '../calendar/calendar.machine';
import { Composer } from '../composer/Composer';
import { CustomerNote } from '../customer/Customer';
import { DeskNotice } from '../desk/DeskNotice';
import { SuggestedDraft } from '../desk/SuggestedDraft';
import type { OutboxRef } from '../outbox/outbox.machine';
import { dropHandlers } from '../../../../browser/input';
import { Colleagues } from '../presence/Colleagues';
import { BubbleActionsProvider } from './BubbleActionsProvider';
import type { ConversationRef } from './conversation.machine';
import { conversationText as text } from './conversation.text';
import { ConversationHeader } from './ConversationHeader';
import { Messages } from './Messages';
import { ReplyWindowNotice } from './ReplyWindowNotice';
import './conversation.css';

interface Props {
  conversation: ConversationRef;
  outbox: OutboxRef;
  calendar: CalendarRef;
  onBack: () => void;
}

export function ConversationPane({ conversation, outbox, calendar, onBack }: Props): ReactNode {
  const history = useSelector(conversation, ({ context }) => context.history);
  const composer = useSelector(conversation, ({ context }) => context.composer);
  const isMissing = useSelector(conversation, (snapshot) => snapshot.matches({ open: 'missing' }));

  if (isMissing) {
    return (
      <Placeholder icon={<Help />} title={text.missing} hint={text.missingHint}>
        <Button variant="secondary" onPress={onBack}>
          {text.back}
        </Button>
      </Placeholder>
    );
  }
  return (
    <section
      className="conversation"
      aria-label={text.label}
      {...dropHandlers((file) => composer.send({ type: 'image.choose', file }))}
    >
      <ConversationHeader conversation={conversation} onBack={onBack} />
      <CustomerNote conversation={conversation} />
      <DeskNotice conversation={conversation} />
      <FailureNotice conversation={conversation} />
      <BubbleActionsProvider conversation={conversation}>
        <Messages history={history} outbox={outbox} calendar={calendar} />
      </BubbleActionsProvider>
      <SuggestedDraft conversation={conversation} />
      <Colleagues conversation={conversation} />
      <ReplyWindowNotice conversation={conversation} calendar={calendar} />
      <Composer composer={composer} />
    </section>
  );
}

function FailureNotice({ conversation }: Pick<Props, 'conversation'>): ReactNode {
  const history = useSelector(conversation, ({ context }) => context.history);
  const failure = useSelector(
    history,
    (snapshot) => snapshot.matches('failed') && snapshot.context.failure,
  );
  const lacksDetails = useSelector(conversation, (snapshot) =>
    snapshot.matches({ open: 'detailsFailed' }),
  );
  if (!failure && !lacksDetails) return null;

  const retry = (): void => conversation.send({ type: 'conversation.retry' });
  return (
    <Notice
      tone="negative"
      title={failure ? text.messagesFailed : text.detailsFailed}
      actions={<TextButton onPress={retry}>{text.retry}</TextButton>}
    >
      {failure && explainFailure(failure)}
    </Notice>
  );
}
