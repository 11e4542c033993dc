import type { SiteMessage } from '../../contract/site';
import type { Message } from '../model/message';

export const messageFromWire = ({
  id,
  content,
  author,
  attachments,
  timestamp,
}: SiteMessage): Message => ({
  id,
  content,
  author,
  attachments,
  time: Date.parse(timestamp),
});
