// The pages quote a message before the server has, and must arrive at the same words.
import type { WireAttachment } from './attachment';
import { MAX_QUOTE_LENGTH } from './limits';
import type { Author, Quote } from './message';

interface Quotable {
  id: string;
  author: Author | null;
  content: string;
  attachments?: readonly WireAttachment[];
  isDeleted?: boolean;
}

const carriedBy = ({ attachments = [] }: Quotable): WireAttachment[] =>
  attachments.filter(({ isReplaced }) => !isReplaced);

/** A message in a line: its text, or else what it carries. */
export function gistOf(message: Quotable): string {
  const { content, isDeleted } = message;
  if (content.trim() !== '') return content;
  return carriedBy(message)[0]?.label ?? (isDeleted ? 'Удалённое сообщение' : content);
}

/** A copy, so that a later edit of the message does not change what was answered. */
export function toQuote(message: Quotable): Quote {
  const characters = [...gistOf(message)];
  const ending = characters.length > MAX_QUOTE_LENGTH ? '…' : '';
  return {
    messageId: message.id,
    author: message.author ?? undefined,
    content: characters.slice(0, MAX_QUOTE_LENGTH).join('') + ending,
    thumbnailUrl: carriedBy(message).find(({ image }) => image)?.image?.thumbnailUrl,
  };
}
