import type { ReactNode } from 'react';
import { LinkedText } from '../browser/LinkedText';
import type { PhotoViewerRef } from '../browser/photo-viewer.machine';
import type { WireAttachment } from '../contract/attachment';
import type { Author } from '../contract/message';
import { Icon } from './Icon';
import { text } from './site-chat.text';

interface Props {
  author: Author;
  content: string;
  attachments: WireAttachment[];
  viewer: PhotoViewerRef;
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

/** Has its shape before it has loaded, so that the conversation holds still. */
function Photo({
  attachment: { url, image, label, detail },
  viewer,
}: {
  attachment: WireAttachment;
  viewer: PhotoViewerRef;
}): ReactNode {
  if (!url || !image)
    return <p className="bubble-text">{detail ? `${label}: ${detail}` : label}</p>;
  const { thumbnailUrl, width, height } = image;
  return (
    <button
      type="button"
      className="photo"
      aria-label={text.photo.open}
      onClick={() => viewer.send({ type: 'viewer.open', url })}
    >
      <img src={thumbnailUrl} alt="" loading="lazy" style={{ aspectRatio: width / height }} />
    </button>
  );
}
