// What the server accepts. Each error text ends a sentence that begins with the field's name.
import * as z from 'zod/mini';
import {
  figure,
  MAX_MESSAGE_LENGTH,
  MAX_NAME_LENGTH,
  MAX_PAGE_SIZE,
  MAX_QUERY_LENGTH,
} from './limits';

const MAX_ID_LENGTH = 200;
const LONE_SURROGATE = /\p{Surrogate}/gu;

export const string = z.string('должно быть строкой');
const flag = z.boolean('должно быть true или false');
export const notBlank = z.refine<string>((value) => value.trim() !== '', 'не должно быть пустым');
const noLongerThan = (limit: number) =>
  z.refine<string>(
    (value) => value.length <= limit,
    `не должно быть длиннее ${figure(limit)} символов`,
  );

/** UTF-8 cannot hold half of an emoji, so that half becomes the replacement character. */
export const text = (limit: number): z.ZodMiniString<string> =>
  string.check(
    noLongerThan(limit),
    z.overwrite<string>((value) => value.replace(LONE_SURROGATE, '\uFFFD')),
  );

/** Mending an id could make two different ones equal, so a broken one is refused. */
export const idUpTo = (limit: number): z.ZodMiniString<string> =>
  string.check(
    notBlank,
    noLongerThan(limit),
    z.refine((value) => value.search(LONE_SURROGATE) < 0, 'содержит недопустимый символ'),
  );

const id = idUpTo(MAX_ID_LENGTH);

const wholeNumber = (isAllowed: (value: number) => boolean, error: string) =>
  z.pipe(
    z.string(error).check(z.refine((raw) => /^\d{1,15}$/.test(raw) && isAllowed(+raw), error)),
    z.transform((raw: string) => Number(raw)),
  );

export const sequenceNumber = wholeNumber(() => true, 'должно быть целым неотрицательным числом');
const messageText = text(MAX_MESSAGE_LENGTH).check(notBlank);

export const chatParams = z.object({ id: string });

export const pageQuery = z.object({
  limit: z.optional(
    wholeNumber(
      (value) => value >= 1 && value <= MAX_PAGE_SIZE,
      `должно быть целым числом от 1 до ${figure(MAX_PAGE_SIZE)}`,
    ),
  ),
  /** Only what has a lower `position`. */
  before: z.optional(sequenceNumber),
});
export type PageQuery = z.infer<typeof pageQuery>;

export const chatsQuery = z.extend(pageQuery, { q: z.optional(text(MAX_QUERY_LENGTH)) });
export type ChatsQuery = z.infer<typeof chatsQuery>;

export const chatPatch = z.object({ aiEnabled: z.optional(flag) });

export const shopPatch = z.object({ assistantEnabled: z.optional(flag) });

export const previewRequest = z.object({ text: messageText });

export const readRequest = z.object({ messageId: id });

export const newMessage = z.object({
  chatId: id,
  content: messageText,
  aiEnabled: z.optional(flag),
  clientId: z.optional(id),
});

export const liveQuery = z.object({ since: z.optional(sequenceNumber) });

export const newVisitor = z.nullish(z.object({ name: z.optional(text(MAX_NAME_LENGTH)) }));

export const newSiteMessage = z.object({ content: messageText, clientId: z.optional(id) });
