// What the server accepts about chats. Each error text ends a sentence that begins with the field's name.
import * as z from 'zod/mini';
import { chatStatus } from './chat';
import {
  MAX_CLOSED_AT_ONCE,
  MAX_LABEL_LENGTH,
  MAX_NAME_LENGTH,
  MAX_NOTE_LENGTH,
  MAX_QUERY_LENGTH,
} from './limits';
import {
  entityVersion,
  flag,
  id,
  notBlank,
  pageQuery,
  phone,
  seenFields,
  string,
  tagList,
  text,
  trimmedText,
} from './requests';

const status = z.enum(chatStatus.options, 'должно быть open, snoozed, done или spam');
const tag = trimmedText(MAX_LABEL_LENGTH);
const queryFlag = z.optional(z.enum(['true', 'false'], 'должно быть true или false'));

/** A place in the waiting list: when the wait began, in milliseconds, a hyphen, and the chat's id. */
const waitKey = string.check(
  z.regex(/^\d{1,15}-.{1,200}$/, 'должно быть взято из заголовка Link предыдущей страницы'),
);

export const chatsQuery = z
  .extend(pageQuery, {
    q: z.optional(text(MAX_QUERY_LENGTH)),
    waiting: queryFlag,
    after: z.optional(waitKey),
    status: z.optional(status),
    assignee: z.optional(
      string.check(z.regex(/^(\d{1,15}|me|none)$/, 'должно быть id сотрудника, me или none')),
    ),
    channel: z.optional(id),
    tag: z.optional(tag),
  })
  .check(
    z.refine(({ waiting, q, before }) => waiting !== 'true' || (!q && before === undefined), {
      path: ['waiting'],
      error: 'нельзя указать вместе с «q» или «before»',
    }),
    z.refine(({ waiting, after }) => waiting === 'true' || after === undefined, {
      path: ['after'],
      error: 'можно указать только вместе с waiting=true',
    }),
  );
export type ChatsQuery = z.infer<typeof chatsQuery>;

export const messagesQuery = z.extend(pageQuery, { notes: queryFlag });

const operatorId = z.nullish(z.union([id, z.int()], 'должно быть id сотрудника или null'));

export const chatPatch = z
  .object({
    aiEnabled: z.optional(flag),
    name: z.optional(trimmedText(MAX_NAME_LENGTH)),
    tags: z.optional(tagList(tag)),
    note: z.optional(text(MAX_NOTE_LENGTH)),
    phone: z.nullish(phone),
    /** Of the copy that the card's edit was made on. */
    version: entityVersion,
    status: z.optional(status),
    snoozedUntil: z.nullish(
      z.iso.datetime({
        offset: true,
        error: 'должно быть временем вида 2026-03-08T09:00:00+03:00',
      }),
    ),
    ...seenFields,
    assigneeId: operatorId,
    /** Whose the caller believes the chat to be. If it is someone else's by now, nothing changes. */
    assigneeWas: operatorId,
  })
  .check(
    z.refine(({ status, snoozedUntil }) => !status || (status === 'snoozed') === !!snoozedUntil, {
      path: ['snoozedUntil'],
      error: 'нужно указать для статуса snoozed, и только для него',
    }),
  );
export type ChatPatch = z.infer<typeof chatPatch>;

export const closeRequest = z.object({
  chats: z
    .array(z.object({ id, ...seenFields }, 'должно быть объектом'), 'должно быть массивом')
    .check(
      z.maxLength(MAX_CLOSED_AT_ONCE, `не должно содержать больше ${MAX_CLOSED_AT_ONCE} чатов`),
    ),
});

export const newNote = z.object({
  content: text(MAX_NOTE_LENGTH).check(notBlank),
  clientId: z.optional(id),
  /** The account that wrote it. Under any other it is refused. */
  operatorId: z.optional(id),
});
