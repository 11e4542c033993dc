import type { SiteMessage } from '../../contract/site';
import type { Message } from '../model/message';

export const messageFromWire = ({ id, content, author, timestamp }: SiteMessage): Message => ({
  id,
  content,
  author,
  time: Date.parse(timestamp),
});
