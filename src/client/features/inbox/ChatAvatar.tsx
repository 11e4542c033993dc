import Globe from '@spectrum-icons/workflow/GlobeGrid';
import type { ReactNode } from 'react';
import { channelText } from '../../model/channel.text';
import type { ChatDetails } from '../../model/chat';
import { Avatar } from '../../ui/Avatar';

export function ChatAvatar({ id, chat }: { id: string; chat: ChatDetails }): ReactNode {
  const channel = chat.channel ? channelText(chat.channel) : null;
  return (
    <Avatar seed={id} name={chat.contactName ?? ''}>
      {channel && (
        <span className="channel-mark" title={channel.name} data-mark={channel.mark} aria-hidden>
          {channel.mark === '' && <Globe size="XS" />}
        </span>
      )}
    </Avatar>
  );
}
