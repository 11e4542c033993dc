import type { ReactNode } from 'react';
import { LinkedText } from '../client/ui/LinkedText';
import type { Author } from '../contract/message';
import { Icon } from './Icon';
import { text } from './site-chat.text';

interface Props {
  author: Author;
  content: string;
  isFailed?: boolean;
  /** The time or the state of sending. */
  children: ReactNode;
}

export function Bubble({ author, content, isFailed, children }: Props): ReactNode {
  return (
    <div className={`bubble bubble-${isFailed ? 'failed' : author}`}>
      <span className={author === 'assistant' ? 'bubble-author' : 'visually-hidden'}>
        {author === 'assistant' && <Icon name="spark" />}
        {text.author[author]}
      </span>
      <p className="bubble-text" dir="auto">
        <LinkedText text={content} />
      </p>
      <span className="bubble-note">{children}</span>
    </div>
  );
}
