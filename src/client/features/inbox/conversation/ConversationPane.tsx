import { Button } from '@adobe/react-spectrum/Button';
import Help from '@spectrum-icons/workflow/Help';
import UserGroup from '@spectrum-icons/workflow/UserGroup';
import { shallowEqual, useSelector } from '@xstate/react';
import { Fragment, Suspense, use, type ReactNode } from 'react';
import { dropHandlers } from '../../../../browser/input';
import { channelText } from '../../../model/channel.text';
import { leavesAssistantIn } from '../../../../contract/handoff';
import type { ChatDetails } from '../../../model/chat';
import { explainFailure } from '../../../model/failure.text';
import { isUndelivered } from '../../../model/message';
import { lazyView } from '../../../ui/lazy-view';
import { Notice } from '../../../ui/Notice';
import { Placeholder } from '../../../ui/Placeholder';
import { TextButton } from '../../../ui/TextButton';
import type { CalendarRef } from '../calendar.machine';
import { detailsIn } from '../chat-store/chat-store.machine';
import { Composer } from '../composer/Composer';
import { CustomerNote } from '../customer/Customer';
import { SlotsContext } from '../slots';
import { waitingText } from '../waiting/waiting.text';
import type { ConversationRef } from './conversation.machine';
import { conversationText as text } from './conversation.text';
import { ConversationHeader } from './ConversationHeader';
import { Timeline } from './Timeline';
import './conversation.css';

const PhotoViewer = lazyView(async () => (await import('../photos/PhotoViewer')).PhotoViewer);
const WorkBar = lazyView(async () => (await import('../work/WorkBar')).WorkBar);
const NoteComposer = lazyView(async () => (await import('../work/NoteComposer')).NoteComposer);

interface Props {
  conversation: ConversationRef;
  calendar: CalendarRef;
  onBack: () => void;
}

export function ConversationPane({ conversation, calendar, onBack }: Props): ReactNode {
  const {
    chatId,
    store,
    composer,
    photoViewer,
    work: loader,
  } = useSelector(conversation, ({ context }) => context);
  const chat = useSelector(store, (snapshot) => detailsIn(snapshot, chatId), shallowEqual);
  const isMissing = useSelector(conversation, (snapshot) => snapshot.matches({ open: 'missing' }));
  const isViewing = useSelector(photoViewer, (snapshot) => snapshot.matches('open'));
  const hasDraft = useSelector(composer, (snapshot) => !snapshot.matches({ draft: 'empty' }));
  const work = useSelector(loader ?? undefined, (snapshot) => snapshot?.context.screen);
  const lacksWork = useSelector(loader ?? undefined, (snapshot) => snapshot?.matches('failed'));
  const note = work?.getSnapshot().context.note;
  const isNoting = useSelector(note, (snapshot) => snapshot?.matches({ mode: 'note' }));
  const { suggestion } = use(SlotsContext);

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
      className={loader ? 'conversation conversation--team' : 'conversation'}
      aria-label={text.label}
      data-open-chat={chatId}
      // A picture pasted into a note must not become a reply.
      {...(!isNoting && dropHandlers((files) => composer.send({ type: 'files.choose', files })))}
    >
      <ConversationHeader conversation={conversation} chat={chat} onBack={onBack} />
      {/* Only the header is reused: what follows holds one chat's focus, menus and scroll. */}
      <Fragment key={conversation.sessionId}>
        <Suspense>{work && <WorkBar work={work} chat={chat} />}</Suspense>
        {lacksWork && (
          <Notice
            tone="negative"
            title={text.workFailed}
            actions={
              <TextButton onPress={() => loader?.send({ type: 'screen.retry' })}>
                {text.retry}
              </TextButton>
            }
          />
        )}
        <CustomerNote note={chat.note} />
        <WaitNotice conversation={conversation} chat={chat} />
        <FailureNotice conversation={conversation} />
        <Pointers conversation={conversation} undelivered={chat.undeliveredCount} />
        <Timeline conversation={conversation} calendar={calendar} />
        <Suspense>{isViewing && <PhotoViewer viewer={photoViewer} />}</Suspense>
        {!hasDraft && !isNoting && chat.assistant?.suggested.length
          ? suggestion?.(chat.assistant.suggested)
          : null}
        <Colleagues conversation={conversation} />
        {!isNoting && <NoReplyNotice calendar={calendar} chat={chat} />}
        <Suspense>{note && <NoteComposer note={note} />}</Suspense>
        {!isNoting && <Composer composer={composer} />}
      </Fragment>
    </section>
  );
}

type Own = Pick<Props, 'conversation'>;

/** Says whether the customer waits, and what the assistant does meanwhile. */
function WaitNotice({ conversation, chat }: Own & { chat: ChatDetails }): ReactNode {
  const { chatId: id, chatCommand } = useSelector(conversation, ({ context }) => context);
  const { isAssistantStopped } = use(SlotsContext);
  const { aiEnabled, assistant, waitingSince, undeliveredCount } = chat;
  // A pause changes nothing while the assistant is off anyway.
  const pause = aiEnabled && !isAssistantStopped ? assistant?.pause : null;
  const isHelping =
    pause === 'handoff' && leavesAssistantIn(assistant?.handoffReason ?? null) && !undeliveredCount;
  const isPaused = Boolean(pause) && !isHelping;
  const isWaiting = typeof waitingSince === 'number';
  // In spam the assistant is silent whether its pause ends or not.
  if (chat.status === 'spam' || (!isPaused && !isWaiting)) return null;

  const actions = (
    <>
      {isWaiting && (
        <TextButton
          onPress={() => chatCommand.send({ type: 'command.run', name: 'dismissWait', id })}
        >
          {waitingText.dismiss}
        </TextButton>
      )}
      {isPaused && (
        <TextButton onPress={() => chatCommand.send({ type: 'command.run', name: 'resume', id })}>
          {text.resume}
        </TextButton>
      )}
    </>
  );
  if (assistant?.handoffReason) {
    return (
      <Notice tone="warning" title={text.handedOff} actions={actions}>
        <span>{text.handedOffBecause[assistant.handoffReason]}</span> {isHelping && text.helping}
        {isPaused && text.silent}
      </Notice>
    );
  }
  return isWaiting ? (
    <Notice tone="warning" title={waitingText.customerWaits} actions={actions}>
      {isPaused && text.paused}
    </Notice>
  ) : (
    <Notice tone="info" title={text.paused} actions={actions}>
      {text.pausedHint}
    </Notice>
  );
}

/** Says, before anything is typed, that the messenger would refuse it. */
function NoReplyNotice({
  calendar,
  chat,
}: Pick<Props, 'calendar'> & { chat: ChatDetails }): ReactNode {
  const { channel, personalAccount, replyUntil = Infinity } = chat;
  const isTooLate = useSelector(calendar, ({ context }) => replyUntil <= context.now);
  const lateHint = personalAccount ? text.personalWindowHint : text.windowClosedHint;
  const reason = personalAccount?.obstacle ?? (isTooLate && lateHint);
  if (!reason || !channel) return null;
  return (
    <Notice tone="warning" title={text.noReply(channelText(channel).name)}>
      {reason}
    </Notice>
  );
}

/** Leads to what holds the chat and may be far up: an unseen edit, an undelivered reply. */
function Pointers({ conversation, undelivered = 0 }: Own & { undelivered?: number }): ReactNode {
  const readMarker = useSelector(conversation, ({ context }) => context.readMarker);
  const messages = useSelector(readMarker, ({ context }) => context.messages);
  const editId = useSelector(readMarker, ({ context }) => context.unseenEditId);
  const show = (event: Parameters<typeof messages.send>[0]): ReactNode => (
    <TextButton onPress={() => messages.send(event)}>{text.show}</TextButton>
  );
  return (
    <>
      {editId !== null && (
        <Notice
          tone="warning"
          title={text.unseenEdit}
          actions={show({ type: 'list.seek', id: editId })}
        />
      )}
      {undelivered > 0 && (
        <Notice
          tone="negative"
          title={text.undelivered(undelivered)}
          actions={show({ type: 'list.find', isWanted: isUndelivered })}
        />
      )}
    </>
  );
}

function FailureNotice({ conversation }: Own): ReactNode {
  const history = useSelector(conversation, ({ context }) => context.history);
  const failure = useSelector(
    history,
    (snapshot) => snapshot.matches({ messages: 'failed' }) && snapshot.context.failure,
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

/** Stands right above the composer, where it stops two operators from answering at once. */
function Colleagues({ conversation }: Own): ReactNode {
  const others = useSelector(conversation, ({ context }) => context.colleagues);
  if (others.length === 0) return null;
  return (
    <p className="conversation__aside conversation__aside--colleagues" role="status">
      <UserGroup size="XS" />
      <span>{text.colleagues(others)}</span>
    </p>
  );
}
