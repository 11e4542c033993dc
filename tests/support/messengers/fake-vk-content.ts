import type { FakeBase } from './fake-base';
import type { Content } from './fake-messenger';

/** The fields of a VK message that carry this content. */
export function vkFieldsOf(content: Content, host: FakeBase['host']): Record<string, unknown> {
  const attach = (type: string, body: object) => ({ attachments: [{ type, [type]: body }] });
  switch (content.kind) {
    case 'text':
      return { text: content.text };
    case 'photo': {
      // VK lists sizes in no useful order.
      const sizes = [
        { type: 'm', width: 130, height: 98, url: host(1) },
        { type: 'w', width: 2560, height: 1920, url: host(content.bytes) },
        { type: 'x', width: 604, height: 453, url: host(1) },
      ];
      return { text: content.caption ?? '', ...attach('photo', { sizes }) };
    }
    case 'voice': {
      const link = host(content.bytes);
      return attach('audio_message', { duration: 2, link_mp3: link, link_ogg: link });
    }
    case 'file': {
      const { bytes, name } = content;
      return attach('doc', { title: name, size: bytes.length, url: host(bytes) });
    }
    case 'video':
      return attach('video', { id: 5, owner_id: 7, title: 'Распаковка', duration: 60 });
    case 'location': {
      const { latitude, longitude } = content;
      return { geo: { type: 'point', coordinates: { latitude, longitude } } };
    }
    case 'sticker':
      return attach('sticker', { sticker_id: 1 });
    case 'unknown':
      return attach('hologram', {});
    case 'contact':
      throw new Error('VK has no contact cards');
  }
}
