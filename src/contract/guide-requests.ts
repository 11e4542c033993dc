// What the Guide's routes accept. Each error text ends a sentence that begins with the field's name.
import * as z from 'zod/mini';
import { MAX_REPLACED } from './guide-settings';
import { MAX_ENTRY_ID_LENGTH, MAX_GUIDE_TEXT_LENGTH, MAX_LABEL_LENGTH } from './limits';
import {
  entityVersion,
  idUpTo,
  notBlank,
  pageQuery,
  sequenceNumber,
  string,
  tagList,
  text,
} from './requests';

/** An address cannot name `.` or `..`, so such an entry could never be edited or deleted. */
const entryId = idUpTo(MAX_ENTRY_ID_LENGTH).check(
  z.refine((value) => value !== '.' && value !== '..', 'не может быть «.» или «..»'),
);
const guideText = text(MAX_GUIDE_TEXT_LENGTH).check(notBlank);
const label = text(MAX_LABEL_LENGTH).check(notBlank);
const tags = tagList(label);

const day = z.nullish(z.iso.date('должно быть существующей датой в формате ГГГГ-ММ-ДД'));

const replaced = z.array(entryId, 'должно быть массивом строк').check(
  z.overwrite<string[]>((ids) => [...new Set(ids)]),
  z.refine((ids) => ids.length <= MAX_REPLACED, `не должно быть длиннее ${MAX_REPLACED} записей`),
);

const recordFields = z.object({
  title: guideText,
  content: guideText,
  tags,
  valid_from: day,
  valid_to: day,
  replaces: z.optional(replaced),
});
const exampleFields = z.object({ category: label, query: guideText, response: guideText });

export const entryParams = z.object({ id: string });

export const newRecord = z.extend(recordFields, {
  id: z.optional(entryId),
  tags: z._default(tags, []),
});
export const recordPatch = z.extend(z.partial(recordFields), { version: entityVersion });

export const newExample = z.extend(exampleFields, { id: z.optional(entryId) });
export const examplePatch = z.extend(z.partial(exampleFields), { version: entityVersion });

const draftText = text(MAX_GUIDE_TEXT_LENGTH);

/** A dated record as far as it is typed. `id` is the record's own, if it is stored. */
export const recordDraft = z.object({
  id: z.optional(entryId),
  title: draftText,
  content: draftText,
});
export type RecordDraftRequest = z.infer<typeof recordDraft>;

/** An entry's id, and its text before an edit. */
export const pastText = z.object({ id: entryId, before: draftText });
export type PastText = z.infer<typeof pastText>;

export const examplesQuery = z.object({
  limit: pageQuery.shape.limit,
  /** Only what has a higher `position`. */
  after: z.optional(sequenceNumber),
});
export type ExamplesQuery = z.infer<typeof examplesQuery>;
