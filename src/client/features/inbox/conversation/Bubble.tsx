import MagicWand from '@spectrum-icons/workflow/MagicWand';
import type { ReactNode } from 'react';
import type { Author } from '../../../../contract/message';
import type { Attachment } from '../../../model/attachment';
import { clockTime } from '../../../../browser/dates';
import { LinkedText } from '../../../../browser/LinkedText';
import { Attachments } from '../photos/Attachments';
import { conversationText as text } from './conversation.text';
import './bubble.css';

interface Props {
  author: Author | null;
  authorName?: string;
  content: string;
  attachments?: readonly Attachment[];
  time: number | null;
  /** A small sign after the time. */
  mark?: ReactNode;
  /** A quiet line under the text. */
  footer?: ReactNode;
  /** What went wrong, and what can be done about it. */
  trouble?: ReactNode;
}

export function Bubble({
  author,
  authorName,
  content,
  attachments,
  time,
  mark,
  footer,
  trouble,
}: Props): ReactNode {
  return (
    <div className={`bubble bubble--${author ?? 'operator'}${trouble ? ' bubble--troubled' : ''}`}>
      <span
        className={author === 'customer' || author === null ? 'visually-hidden' : 'bubble__author'}
      >
        {author === 'assistant' && <MagicWand size="XS" />}
        {authorName ?? (author ? text.authors[author] : text.unknownAuthor)}
      </span>
      {attachments && <Attachments attachments={attachments} />}
      <div className="bubble__body">
        <p className="bubble__text" dir="auto">
          <LinkedText text={content} />
        </p>
        <span className="bubble__meta">
          {time !== null && <time dateTime={new Date(time).toISOString()}>{clockTime(time)}</time>}
          {mark}
        </span>
      </div>
      {footer && <div className="bubble__footer">{footer}</div>}
      {trouble && <div className="bubble__trouble">{trouble}</div>}
    </div>
  );
}
