// What comes from a messenger cannot be refused, so whatever breaks our rules is mended or cut.
import { MAX_MESSAGE_LENGTH, MAX_NAME_LENGTH } from '../../../contract/limits';
import type { IncomingAttachment } from '../../shop/files/attach';
import type { Setting } from '../../shop/messages/store';
import type { Content, Sender } from '../messenger';

const MAX_DETAIL_LENGTH = 500;
/** Of a cart, a shared post or a poll. */
const MAX_DESCRIPTION_LENGTH = 4_000;
const CONTROLS = /(?![\n\t])\p{Cc}/gu;
const LONE_SURROGATE = /\p{Surrogate}/gu;
/** Anything but a space, a filler such as U+3164, a stray mark or the empty Braille cell. */
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800]/u;
const graphemes = new Intl.Segmenter();

export function cleanText(raw: string, limit: number = MAX_MESSAGE_LENGTH): string {
  const text = raw
    .replace(/\r\n?/g, '\n')
    .replace(CONTROLS, '')
    .replace(LONE_SURROGATE, '\uFFFD')
    .trim();
  if (text.length <= limit) return text;
  return `${text.slice(0, graphemes.segment(text).containing(limit - 1)?.index)}…`;
}

/** Undefined if nothing of it could be seen. */
export function cleanLine(raw = '', limit: number = MAX_NAME_LENGTH): string | undefined {
  const line = cleanText(raw.replace(/\s+/g, ' '), limit);
  return VISIBLE.test(line) ? line : undefined;
}

/** The name is empty if nothing can stand for it. */
export function cleanSender(sender: Sender): Sender {
  const [phone, username] = [cleanLine(sender.phone), cleanLine(sender.username)];
  const name = cleanLine(sender.name) ?? cleanLine(username && `@${username}`) ?? '';
  return { ...sender, name, phone, username };
}

export const cleanAttachment = (attachment: IncomingAttachment): IncomingAttachment => ({
  ...attachment,
  detail:
    attachment.kind === 'other'
      ? cleanText(attachment.detail ?? '', MAX_DESCRIPTION_LENGTH) || undefined
      : cleanLine(attachment.detail, MAX_DETAIL_LENGTH),
});

export const cleanSetting = ({ forwarded, origin, album }: Partial<Content>): Setting => ({
  forwarded: forwarded && { from: cleanLine(forwarded.from) },
  origin: origin && {
    kind: origin.kind,
    detail: cleanLine(origin.detail, MAX_DETAIL_LENGTH),
    url: cleanLine(origin.url, MAX_DETAIL_LENGTH),
  },
  album: cleanLine(album),
});
