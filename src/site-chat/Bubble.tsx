import type { ReactNode } from 'react';
import type { Attachment } from '../client/model/attachment';
import { LinkedText } from '../client/ui/LinkedText';
import type { Author } from '../contract/message';
import { Icon } from './Icon';
import { Photo } from './photos/Photo';
import type { ViewerRef } from './photos/viewer.machine';
import { text } from './site-chat.text';

interface Props {
  author: Author;
  content: string;
  attachments: Attachment[];
  viewer: ViewerRef;
  isFailed?: boolean;
  /** The time or the state of sending. */
  children: ReactNode;
}

export function Bubble({
  author,
  content,
  attachments,
  viewer,
  isFailed,
  children,
}: Props): ReactNode {
  return (
    <div
      className={`bubble bubble-${isFailed ? 'failed' : author}${attachments.length > 0 ? ' bubble-with-photo' : ''}`}
    >
      <span className={author === 'assistant' ? 'bubble-author' : 'visually-hidden'}>
        {author === 'assistant' && <Icon name="spark" />}
        {text.author[author]}
      </span>
      {attachments.map((attachment) => (
        <Photo key={attachment.id} attachment={attachment} viewer={viewer} />
      ))}
      {content && (
        <p className="bubble-text" dir="auto">
          <LinkedText text={content} />
        </p>
      )}
      <span className="bubble-note">{children}</span>
    </div>
  );
}
