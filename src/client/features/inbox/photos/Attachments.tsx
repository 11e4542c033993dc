import Attach from '@spectrum-icons/workflow/Attach';
import Location from '@spectrum-icons/workflow/Location';
import User from '@spectrum-icons/workflow/User';
import { type ReactNode } from 'react';
import { LinkedText } from '../../../../browser/LinkedText';
import type { Attachment } from '../../../model/attachment';
import { sizeText } from '../../../../browser/size.text';
import { photosText as text } from './photos.text';
import './photos.css';

const MAX_SIDE_PX = 280;

interface Props {
  attachments: readonly Attachment[];
  onOpenPhoto: (url: string) => void;
}

export function Attachments({ attachments, onOpenPhoto }: Props): ReactNode {
  const show = (attachment: Attachment): ReactNode =>
    attachment.image && attachment.url ? (
      <Photo
        key={attachment.id}
        url={attachment.url}
        onOpenPhoto={onOpenPhoto}
        {...attachment.image}
      />
    ) : (
      <Card key={attachment.id} attachment={attachment} />
    );
  const replaced = attachments.filter(({ isReplaced }) => isReplaced);
  const present = attachments.filter(({ isReplaced }) => !isReplaced);
  const photos = present.filter(({ image }) => image);
  const isAlbum = photos.length > 1;
  return (
    <>
      {(isAlbum ? present.filter(({ image }) => !image) : present).map(show)}
      {isAlbum && (
        <div className="album" role="group" aria-label={text.album(photos.length)}>
          {photos.map(show)}
        </div>
      )}
      {replaced.length > 0 && (
        <div className="earlier-photos" role="group" aria-label={text.replaced}>
          <span aria-hidden>{text.replaced}:</span>
          {replaced.map(show)}
        </div>
      )}
    </>
  );
}

/** Takes its full room before it has loaded, so that the conversation holds still. */
function Photo({
  url,
  thumbnailUrl,
  width,
  height,
  onOpenPhoto,
}: { url: string } & Pick<Props, 'onOpenPhoto'> & NonNullable<Attachment['image']>): ReactNode {
  const scale = Math.min(1, MAX_SIDE_PX / Math.max(width, height));
  return (
    <button
      type="button"
      className="photo focusable"
      aria-label={text.open}
      onClick={() => onOpenPhoto(url)}
    >
      <img
        src={thumbnailUrl}
        alt=""
        width={Math.round(width * scale)}
        height={Math.round(height * scale)}
      />
    </button>
  );
}

function Card({
  attachment: { kind, label, state, detail, url, size, location, isVideo },
}: {
  attachment: Attachment;
}): ReactNode {
  const Icon = kind === 'location' ? Location : kind === 'contact' ? User : Attach;
  return (
    <div className="attachment">
      <Icon size="S" />
      <div>
        <strong>{label}</strong>
        {detail && <p>{kind === 'other' ? <LinkedText text={detail} /> : detail}</p>}
        {state === 'pending' && <p>{text.downloading}</p>}
        {kind === 'voice' && url && <audio controls preload="none" src={url} aria-label={label} />}
        {isVideo && <video controls preload="metadata" src={url} aria-label={label} />}
        {/* Offered beside a player too, since not every browser plays every format. */}
        {url && (
          <a href={url} download>
            {size === undefined ? text.download : `${text.download}, ${sizeText(size)}`}
          </a>
        )}
        {location && (
          <a
            href={`https://yandex.ru/maps/?pt=${location.longitude},${location.latitude}&z=17`}
            target="_blank"
            rel="noopener noreferrer"
          >
            {text.map}
          </a>
        )}
      </div>
    </div>
  );
}
