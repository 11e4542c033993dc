import type { ReactNode } from 'react';
import type { Attachment } from '../../client/model/attachment';
import { text } from '../site-chat.text';
import type { ViewerRef } from './viewer.machine';

interface Props {
  attachment: Attachment;
  viewer: ViewerRef;
}

/** Has its shape before it has loaded, so that the conversation holds still. */
export function Photo({ attachment: { url, image, label, detail }, viewer }: Props): ReactNode {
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
