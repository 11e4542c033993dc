import { MAX_MESSAGE_LENGTH, MAX_NAME_LENGTH } from '../../../contract/limits';
import type { IncomingAttachment, Sender } from '../messenger';

const MAX_DETAIL_LENGTH = 500;
const CONTROLS = /(?![\n\t])\p{Cc}/gu;
const LONE_SURROGATE = /\p{Surrogate}/gu;
/** What adapters call a sender whose name did not come. It must not replace a known name. */
const STAND_IN_NAME = /^Клиент (из )?(Telegram|MAX|ВКонтакте|WhatsApp)( \d+)?$/;
const graphemes = new Intl.Segmenter();

/** A messenger's text cannot be refused, so what breaks our rules is mended or cut. */
export function cleanText(raw: string, limit: number = MAX_MESSAGE_LENGTH): string {
  const text = raw
    .replace(/\r\n?/g, '\n')
    .replace(CONTROLS, '')
    .replace(LONE_SURROGATE, '\uFFFD')
    .trim();
  if (text.length <= limit) return text;
  return `${text.slice(0, graphemes.segment(text).containing(limit - 1)?.index)}…`;
}

const cleanLine = (raw: string, limit: number): string =>
  cleanText(raw.replace(/\s+/g, ' '), limit);

export const cleanSender = ({ customerId, name, phone = '' }: Sender): Sender => ({
  customerId,
  name: cleanLine(name, MAX_NAME_LENGTH),
  phone: cleanLine(phone, MAX_NAME_LENGTH) || undefined,
});

export const isStandInName = (name: string): boolean => STAND_IN_NAME.test(name);

export const cleanAttachment = (attachment: IncomingAttachment): IncomingAttachment => ({
  ...attachment,
  detail: cleanLine(attachment.detail ?? '', MAX_DETAIL_LENGTH) || undefined,
});
