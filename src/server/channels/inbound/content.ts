// What the four adapters read and word alike.
import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import type { Content, Update } from '../messenger';

/** Stands for a «Старт» button: a greeting that puts no words in the customer's mouth. */
export const GREETING = '👋';
export const STICKER = 'Стикер';

/** What has no file to fetch, and is told in words. */
export const described = (
  label: string,
  ...lines: (string | null | undefined)[]
): IncomingAttachment => ({
  kind: 'other',
  label,
  detail: lines.filter(Boolean).join('\n') || undefined,
});

export const UNSUPPORTED = described('Неподдерживаемое сообщение');

/** A customer's message came, and not even its sender could be read. */
export const UNREADABLE: Update = { kind: 'gap', cause: 'unreadable' };

/** A field that may be missing or odd, at no cost to its message. */
export const maybe = <Value>(value: z.ZodType<Value>): z.ZodType<Value | undefined> =>
  value.optional().catch(undefined);

export const words = maybe(z.string());

/** The items that fit; an odd one costs its neighbours nothing. */
export const each = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(z.unknown())
    .catch([])
    .transform((items) => items.flatMap((raw) => item.safeParse(raw).data ?? []));

/** For a quote: a message's words, or else what it carries. */
export const gistOf = ({ text, attachments }: Content): string | undefined =>
  text || attachments[0]?.label;

export const orUnsupported = <Some extends Content>(content: Some): Some =>
  content.text || content.attachments.length > 0
    ? content
    : { ...content, attachments: [UNSUPPORTED] };

interface HiddenLink {
  /** Where its words end, in UTF-16 code units. */
  end: number;
  url: string;
}

/** Writes each address after the words that hid it, so that nobody follows a link unseen. */
export function withLinks(text: string, links: HiddenLink[]): string {
  let shown = '';
  let from = 0;
  for (const { end, url } of links.toSorted((one, other) => one.end - other.end)) {
    const run = text.slice(from, Math.max(end, from));
    shown += run.endsWith(url) ? run : `${run} (${url})`;
    from += run.length;
  }
  return shown + text.slice(from);
}
