import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import ChevronLeft from '@spectrum-icons/workflow/ChevronLeft';
import { useSelector } from '@xstate/react';
import { use, type ReactNode } from 'react';
import { channelText } from '../../../model/channel.text';
import type { ChatDetails } from '../../../model/chat';
import { spacedPhone } from '../../../../contract/phone';
import { Chip } from '../../../ui/Chip';
import { ChatAvatar } from '../ChatAvatar';
import { CustomerButton } from '../customer/Customer';
import { inboxText } from '../inbox.text';
import { SlotsContext } from '../slots';
import type { ConversationRef } from './conversation.machine';
import { conversationText as text } from './conversation.text';

interface Props {
  conversation: ConversationRef;
  chat: ChatDetails;
  onBack: () => void;
}

export function ConversationHeader({ conversation, chat, onBack }: Props): ReactNode {
  const { chatTools, hasCustomerPanel } = use(SlotsContext);
  const chatId = useSelector(conversation, ({ context }) => context.chatId);

  // Only our server gives a version. Another's number is shown as it came, like its row's.
  const phone = chat.phone && chat.version ? spacedPhone(chat.phone) : chat.phone;
  const title = phone ?? chat.name ?? text.untitled;
  const tags = chat.tags ?? (chat.version ? [] : text.sampleTags);

  return (
    <header className="conversation__header">
      <ActionButton isQuiet aria-label={text.back} onPress={onBack}>
        <ChevronLeft />
      </ActionButton>
      <ChatAvatar id={chatId} chat={chat} />
      <div className="conversation__who">
        <h2>{title}</h2>
        <p>
          {chat.origin === 'sample' && (
            <b className="conversation__origin chip chip--notice">{inboxText.origins.sample}</b>
          )}
          {chat.contactName && chat.contactName !== (chat.phone ?? title) && (
            <span>{chat.contactName}</span>
          )}
          {chat.personalAccount ? (
            <span>{text.personalAccount(chat.personalAccount.name)}</span>
          ) : (
            chat.channel && <span>{channelText(chat.channel).name}</span>
          )}
        </p>
      </div>
      <div className="conversation__facts">
        <div
          className="conversation__tags"
          role="group"
          aria-label={chat.tags ? text.tags : text.sampleTagsHint}
        >
          {chat.origin && chat.origin !== 'real' && (
            <Chip tone="notice">{inboxText.origins[chat.origin]}</Chip>
          )}
          {!chat.tags && tags.length > 0 && (
            <span className="conversation__id">{text.sampleTagsHint}:</span>
          )}
          {tags.map((tag) => (
            <Chip key={tag}>{tag}</Chip>
          ))}
        </div>
        {!hasCustomerPanel && <p className="conversation__id">{text.chatId(chatId)}</p>}
      </div>
      <div className="conversation__tools">
        <CustomerButton conversation={conversation} chat={chat} />
        {chatTools}
      </div>
    </header>
  );
}
