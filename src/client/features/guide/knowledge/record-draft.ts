import { fold } from '../../../../contract/fold';
import { MAX_LABEL_LENGTH, MAX_TAGS } from '../../../../contract/limits';
import { KNOWLEDGE_TAGS, type RecordFields } from '../../../model/guide';

export interface RecordDraft extends RecordFields {
  /** The shop's own, parted by commas. They count whether or not Enter is pressed. */
  typedTags?: string;
}

/** Those chosen and those typed. A typed one that is `known` takes the known spelling. */
export function tagsOf(
  { tags = [], typedTags = '' }: Partial<RecordDraft>,
  known: readonly string[] = KNOWLEDGE_TAGS,
): readonly string[] {
  const typed = typedTags.split(',').flatMap((tag) => tag.trim() || []);
  const spellings = [...tags, ...known, ...typed];
  const spelled = typed.map((tag) => spellings.find((other) => fold(other) === fold(tag)) ?? tag);
  return [...new Set([...tags, ...spelled])];
}

export function tagsFault(draft: RecordDraft): 'tooLong' | 'tooMany' | null {
  const tags = tagsOf(draft);
  if (tags.some((tag) => tag.length > MAX_LABEL_LENGTH)) return 'tooLong';
  return tags.length > MAX_TAGS ? 'tooMany' : null;
}

export const fieldsOf = <Draft extends Partial<RecordDraft>>({ typedTags, ...fields }: Draft) =>
  typedTags ? { ...fields, tags: tagsOf({ ...fields, typedTags }) } : fields;
