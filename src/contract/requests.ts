// What the server accepts. Each error text ends a sentence that begins with the field's name.
import * as z from 'zod/mini';
import {
  figure,
  MAX_FILES_A_MESSAGE,
  MAX_MESSAGE_LENGTH,
  MAX_NAME_LENGTH,
  MAX_PAGE_SIZE,
  MAX_TAGS,
} from './limits';
import { dialableOf, isPhoneOrEmpty } from './phone';

const MAX_ID_LENGTH = 200;
const LONE_SURROGATE = /\p{Surrogate}/gu;

export const string = z.string('должно быть строкой');
export const flag = z.boolean('должно быть true или false');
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

export const id = idUpTo(MAX_ID_LENGTH);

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

export const trimmedText = (limit: number) => text(limit).check(z.trim(), notBlank);

export const tagList = (tag: z.ZodMiniString<string>): z.ZodMiniArray<z.ZodMiniString<string>> =>
  z.array(tag, 'должно быть массивом строк').check(
    z.overwrite<string[]>((values) => [...new Set(values)]),
    z.refine((values) => values.length <= MAX_TAGS, `не должно содержать больше ${MAX_TAGS} тегов`),
  );

/** Kept as it is written. An empty one means none. */
export const phone = text(MAX_NAME_LENGTH).check(
  z.trim(),
  z.refine(isPhoneOrEmpty, 'должно быть номером телефона, например +7 900 123-45-67'),
);

export function moneyWithin(least: number, most: number): z.ZodMiniNumber<number> {
  const error = `должно быть суммой в рублях от ${figure(least)} до ${figure(most)}, не точнее копейки`;
  return z
    .number(error)
    .check(z.refine((sum) => sum >= least && sum <= most && Number(sum.toFixed(2)) === sum, error));
}

export const entityVersion = z.optional(z.int('должно быть целым числом'));

export const previewRequest = z.object({
  text: messageText,
  /** Any id of the caller's own. Texts sent under one are a conversation. */
  conversationId: z.optional(id),
});

const messageFields = {
  content: z.optional(text(MAX_MESSAGE_LENGTH)),
  /** Uploads to send in this order, of which `content` is then the caption. */
  attachmentIds: z.optional(z.array(id, 'должно быть массивом строк')),
  /** One more, which goes first. */
  attachmentId: z.optional(id),
  /** The id of the message that it answers. */
  replyTo: z.optional(id),
  clientId: z.optional(id),
};

interface Carried {
  content?: string;
  attachmentId?: string;
  attachmentIds?: string[];
}

export const uploadIdsOf = ({ attachmentId, attachmentIds = [] }: Carried): string[] => [
  ...new Set(attachmentId === undefined ? attachmentIds : [attachmentId, ...attachmentIds]),
];

const hasTextOrFiles = z.superRefine<Carried>((carried, context) => {
  const { content } = carried;
  const { length } = uploadIdsOf(carried);
  if (length > MAX_FILES_A_MESSAGE) {
    const message = `не должно содержать больше ${MAX_FILES_A_MESSAGE} файлов`;
    context.addIssue({ code: 'custom', path: ['attachmentIds'], message });
  }
  if (length > 0 || content?.trim()) return;
  const message = content === undefined ? 'должно быть строкой' : 'не должно быть пустым';
  context.addIssue({ code: 'custom', path: ['content'], message });
});

const WHOLE = 'должно быть целым неотрицательным числом';
const numberOrDigits = z.union(
  [
    sequenceNumber,
    z.number().check(z.refine((value) => Number.isSafeInteger(value) && value >= 0, WHOLE)),
  ],
  WHOLE,
);

/** What the operator had seen of a chat. Whatever is left out counts as seen. */
export const seenFields = {
  /** The id of the last message, or 0 for none. */
  seenUpTo: z.optional(numberOrDigits),
  /** The highest `version` among the edited messages, or 0 for none. */
  seenEdit: z.optional(numberOrDigits),
};

export const readRequest = z.object({ messageId: id, seenEdit: seenFields.seenEdit });

export const dismissRequest = z.nullish(z.object(seenFields));

export const newMessage = z
  .object({
    chatId: id,
    ...messageFields,
    ...seenFields,
    aiEnabled: z.optional(flag),
    /** The account that wrote it. Under any other it is refused. */
    operatorId: z.optional(id),
  })
  .check(hasTextOrFiles);

export const fileParams = z.object({ id: string });

export const fileQuery = z.object({
  variant: z.optional(z.literal('thumbnail', 'может быть только thumbnail')),
});

export const signedFileQuery = z.extend(fileQuery, { expires: sequenceNumber, signature: string });

export const liveQuery = z.object({
  since: z.optional(sequenceNumber),
  /** The kinds of change to send, separated by commas. */
  kinds: z.optional(string),
});

export const newVisitor = z.nullish(
  z.object({
    name: z.optional(text(MAX_NAME_LENGTH)),
    /** Random, and as private as the token: a repeat with it gets the same visitor. */
    secret: z.optional(id.check(z.minLength(32, 'не должно быть короче 32 символов'))),
  }),
);

export const siteUnreadQuery = z.object({ after: z.optional(sequenceNumber) });

export const visitorPhone = z.object({
  phone: string.check(
    z.refine((typed) => dialableOf(typed) !== null, 'должно быть номером вида +7 900 123-45-67'),
    z.overwrite<string>((typed) => dialableOf(typed) ?? typed),
  ),
});

export const newSiteMessage = z.object(messageFields).check(hasTextOrFiles);
