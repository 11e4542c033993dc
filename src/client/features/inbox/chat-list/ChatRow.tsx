import { Switch } from '@adobe/react-spectrum/Switch';
import { useSelector } from '@xstate/react';
import { memo, type ReactNode } from 'react';
import { channelText } from '../../../model/channel.text';
import type { Chat } from '../../../model/chat';
import { briefTime } from '../../../../browser/dates';
import { handoffReasonText } from '../../../model/handoff.text';
import { Chip } from '../../../ui/Chip';
import { ChatAvatar } from '../ChatAvatar';
import { aiEnabledIn, chatIn } from '../chat-store/chat-store.machine';
import type { InboxRef } from '../inbox.machine';
import { inboxText } from '../inbox.text';
import type { OutboxRef } from '../outbox/outbox.machine';
import { chatListText as text } from './chat-list.text';

const MAX_BADGE = 99;
const MAX_PREVIEW = 200;

/** What a view changes in its rows. */
export interface RowParts {
  /** Then no row needs to say so. */
  isAllWaiting: boolean;
  /** In place of the last message's time, where it gives anything. */
  time: (chat: Chat) => ReactNode;
  /** In place of the switch. */
  control?: (chat: Chat) => ReactNode;
}

interface Props {
  inbox: InboxRef;
  parts: RowParts | undefined;
  id: string;
  match: Chat['match'];
  today: number;
  isOpen: boolean;
  hasSwitch: boolean;
}

/** The button and the switch are siblings, so that flipping the switch opens nothing. */
export const ChatRow = memo(function ChatRow({
  id,
  match,
  today,
  isOpen,
  hasSwitch,
  inbox,
  parts,
}: Props): ReactNode {
  const { store, outbox, chatSelection } = inbox.getSnapshot().context;
  const chat = useSelector(store, (snapshot) => chatIn(snapshot, id));
  const aiEnabled = useSelector(store, (snapshot) => aiEnabledIn(snapshot, id));
  if (!chat) return null;
  const { name, lastMessage, unreadCount } = chat;
  const reason = chat.assistant?.handoffReason;

  return (
    <div className={isOpen ? 'chat-row chat-row--open' : 'chat-row'}>
      <button
        type="button"
        className="chat-row__button focusable"
        data-chat={id}
        aria-current={isOpen || undefined}
        // A finger comes down to scroll, too.
        onPointerDown={({ button, pointerType }) => {
          if (button === 0 && pointerType === 'mouse')
            inbox.send({ type: 'chat.expect', chatId: id });
        }}
        onClick={() =>
          chatSelection.send({ type: 'chat.select', chatId: id, messageId: match?.messageId })
        }
      >
        <ChatAvatar id={id} chat={chat} />
        <span className="chat-row__lines">
          <span className="chat-row__line">
            <span className="chat-row__name">{name}</span>
            {chat.origin !== 'real' && (
              <Chip tone={chat.origin === 'demo' ? 'notice' : undefined}>
                {inboxText.origins[chat.origin]}
              </Chip>
            )}
            {chat.personalAccount && <Chip>{text.personal}</Chip>}
            {chat.channel && (
              <span className="visually-hidden">{channelText(chat.channel).name}</span>
            )}
            {chat.assignee && (
              <span className="chat-row__assignee">
                <span className="visually-hidden">{text.assignee} </span>
                {chat.assignee.name}
              </span>
            )}
            <span className="chat-row__time">
              {parts?.time(chat) ??
                (lastMessage.timestamp !== null && briefTime(lastMessage.timestamp, today))}
            </span>
          </span>
          <span className="chat-row__line">
            {chat.waitingSince !== null && !match && (reason || !parts?.isAllWaiting) && (
              <Chip tone="notice">{reason ? handoffReasonText[reason] : text.waiting}</Chip>
            )}
            <Preview chat={chat} match={match} outbox={outbox} />
            {unreadCount > 0 && (
              <span className="chat-row__badge">
                <span className="visually-hidden">{text.unread} </span>
                <span>{unreadCount > MAX_BADGE ? `${MAX_BADGE}+` : unreadCount}</span>
              </span>
            )}
          </span>
        </span>
      </button>
      {parts?.control ? (
        parts.control(chat)
      ) : hasSwitch ? (
        <Switch
          isEmphasized
          UNSAFE_className="chat-row__switch"
          aria-label={text.aiSwitch(name)}
          isSelected={aiEnabled}
          onChange={(aiEnabled) => store.send({ type: 'ai.set', chatId: id, aiEnabled })}
        >
          AI
        </Switch>
      ) : (
        <span className="chat-row__switch" />
      )}
    </div>
  );
});

/** The last message, unless a reply is stuck here or on its way to the customer, which matters more. */
function Preview({
  chat,
  match,
  outbox,
}: Pick<Props, 'match'> & { chat: Chat; outbox: OutboxRef }): ReactNode {
  const oldestUnsent = useSelector(
    outbox,
    ({ context }) => context.pending.find(({ message }) => message.chatId === chat.id)?.delivery,
  );
  const stuck = useSelector(oldestUnsent, (delivery) => {
    if (delivery?.matches({ stuck: 'unknown' })) return text.unsure;
    return delivery?.matches('stuck') ? text.unsent : null;
  });
  const warning =
    stuck ?? (chat.undeliveredCount && !match ? text.undelivered(chat.undeliveredCount) : null);

  const { content, author, authorName } = chat.lastMessage;
  const earlier = match?.excerpt ?? chat.waitingPreview;
  const speaker = earlier === undefined && author && (authorName ?? text.speakers[author]);

  return warning ? (
    <span className="chat-row__preview chat-row__preview--stuck">{warning}</span>
  ) : (
    <span className="chat-row__preview">
      {speaker && <span className="chat-row__speaker">{speaker}: </span>}
      {(earlier ?? content).slice(0, MAX_PREVIEW) || text.noMessages}
    </span>
  );
}
