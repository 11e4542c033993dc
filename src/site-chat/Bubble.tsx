import type { ReactNode } from 'react';
import { LinkedText } from '../browser/LinkedText';
import type { PhotoViewerRef } from '../browser/photo-viewer.machine';
import { sizeText } from '../browser/size.text';
import { useLongPressFocus } from '../browser/use-long-press-focus';
import type { WireAttachment } from '../contract/attachment';
import type { Author, Quote } from '../contract/message';
import { Icon } from './Icon';
import { text } from './site-chat.text';

interface Props {
  /** Once the shop has stored the message. */
  id?: string;
  author: Author;
  content: string;
  attachments: readonly WireAttachment[];
  quote?: Quote;
  viewer: PhotoViewerRef;
  isFailed?: boolean;
  onReply?(): void;
  /** The time or the state of sending. */
  children: ReactNode;
}

const elementIdOf = (messageId: string): string => `message-${messageId}`;

export function Bubble(props: Props): ReactNode {
  const { id, author, content, attachments, quote, viewer, isFailed, onReply, children } = props;
  const longPress = useLongPressFocus();
  const photos = attachments.filter(({ image }) => image);
  return (
    <div
      id={id && elementIdOf(id)}
      className={`bubble bubble-${isFailed ? 'failed' : author}${attachments.length > 0 ? ' bubble-with-files' : ''}`}
      {...(onReply && longPress)}
    >
      <span className={author === 'assistant' ? 'bubble-author' : 'visually-hidden'}>
        {author === 'assistant' && <Icon name="spark" />}
        {text.author[author]}
      </span>
      {quote && <Quoted quote={quote} />}
      {photos.length > 0 && (
        <div className={photos.length > 1 ? 'photos album' : 'photos'}>
          {photos.map((photo) => (
            <Photo key={photo.id} photo={photo} isAlone={photos.length === 1} viewer={viewer} />
          ))}
        </div>
      )}
      {attachments.map((file) => !file.image && <Document key={file.id} file={file} />)}
      {content && (
        <p className="bubble-text" dir="auto">
          <LinkedText text={content} />
        </p>
      )}
      <span className="bubble-note">{children}</span>
      {onReply && (
        <button type="button" className="bubble-reply" aria-label={text.reply} onClick={onReply}>
          <Icon name="reply" />
        </button>
      )}
    </div>
  );
}

function Quoted({ quote: { messageId = '', author, content } }: { quote: Quote }): ReactNode {
  function showOriginal(): void {
    const original = document.getElementById(elementIdOf(messageId));
    original?.scrollIntoView({ block: 'center' });
    original?.focus({ preventScroll: true });
    original?.animate({ opacity: [0.3, 1] }, 900);
  }
  return (
    <button type="button" className="quote two-lines" onClick={showOriginal}>
      <span className="visually-hidden">{text.replyingTo}: </span>
      <strong>{text.author[author ?? 'operator']}</strong> <span dir="auto">{content}</span>
    </button>
  );
}

/** Has its shape before it has loaded, so that the conversation holds still. */
function Photo({
  photo: { url = '', image },
  isAlone,
  viewer,
}: {
  photo: WireAttachment;
  isAlone: boolean;
  viewer: PhotoViewerRef;
}): ReactNode {
  const shape = image && isAlone ? { aspectRatio: image.width / image.height } : undefined;
  return (
    <button
      type="button"
      className="photo"
      aria-label={text.photo.open}
      onClick={() => viewer.send({ type: 'viewer.open', url })}
    >
      <img src={image?.thumbnailUrl} alt="" loading="lazy" style={shape} />
    </button>
  );
}

function Document({ file: { url, label, detail, size } }: { file: WireAttachment }): ReactNode {
  if (!url) return <p className="bubble-text">{detail ? `${label}: ${detail}` : label}</p>;
  return (
    <a className="document" href={url} download>
      <Icon name="document" />
      <span>
        <strong>{detail ?? label}</strong>{' '}
        {size === undefined ? text.download : `${text.download}, ${sizeText(size)}`}
      </span>
    </a>
  );
}
