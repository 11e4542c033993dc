import { TextField } from '@adobe/react-spectrum/TextField';
import { ToggleButton } from '@adobe/react-spectrum/ToggleButton';
import { useSelector } from '@xstate/react';
import { useId, useMemo, type ReactNode } from 'react';
import { isSendKey } from '../../../../browser/input';
import { KNOWLEDGE_TAGS, toggled, type KnowledgeRecord } from '../../../model/guide';
import type { Draft } from '../../../ui/Editor';
import { selectEntries } from '../entries/entries.machine';
import type { GuideRef } from '../guide.machine';
import { knowledgeText as text, tagsText } from '../guide.text';
import { tagsFault, tagsOf, type RecordDraft } from './record-draft';

/** An import may bring hundreds. The search finds the rest. */
const MAX_OWN_TAGS_OFFERED = 24;

/** The six suggestions, then the shop's own, the most used first. */
function knownTags(records: readonly KnowledgeRecord[]): string[] {
  const uses = new Map<string, number>();
  for (const tag of records.flatMap(({ tags }) => tags)) uses.set(tag, (uses.get(tag) ?? 0) + 1);
  const own = [...uses].sort((one, other) => other[1] - one[1]).map(([tag]) => tag);
  return [...new Set([...KNOWLEDGE_TAGS, ...own])];
}

function useKnownTags(guide: GuideRef): string[] {
  const list = useSelector(guide, ({ context }) => context.records);
  const records = useSelector(list, selectEntries);
  return useMemo(() => knownTags(records), [records]);
}

interface TogglesProps {
  guide: GuideRef;
  label: string;
  selected: readonly string[];
  onToggle: (tag: string) => void;
  children?: ReactNode;
}

export function TagToggles(props: TogglesProps): ReactNode {
  const { guide, label, selected, onToggle, children } = props;
  const labelId = useId();
  const offered = useKnownTags(guide).slice(0, KNOWLEDGE_TAGS.length + MAX_OWN_TAGS_OFFERED);

  return (
    <div className="entry__tags" role="group" aria-labelledby={labelId}>
      <span id={labelId} className="entry__label">
        {label}
      </span>
      {[...new Set([...offered, ...selected])].map((tag) => (
        <ToggleButton
          key={tag}
          isEmphasized
          UNSAFE_className="tag-toggle"
          isSelected={selected.includes(tag)}
          onChange={() => onToggle(tag)}
        >
          {tag}
        </ToggleButton>
      ))}
      {children}
    </div>
  );
}

export function TagFields(props: Draft<RecordDraft> & { guide: GuideRef }): ReactNode {
  const { guide, fields, change } = props;
  const isStored = useSelector(guide, ({ context }) => context.isStored);
  const known = useKnownTags(guide);
  const fault = tagsFault(fields);
  return (
    <>
      <TagToggles
        guide={guide}
        label={text.tags}
        selected={fields.tags}
        onToggle={(tag) => change({ tags: toggled(fields.tags, tag) })}
      />
      {isStored && (
        <TextField
          label={tagsText.own}
          description={tagsText.hint}
          width="100%"
          value={fields.typedTags ?? ''}
          onChange={(typed) => change({ typedTags: typed || undefined })}
          validationState={fault ? 'invalid' : undefined}
          errorMessage={fault && tagsText[fault]}
          onKeyDown={(event) => {
            if (!isSendKey(event.nativeEvent)) event.continuePropagation();
            else if (!fault) change({ tags: tagsOf(fields, known), typedTags: undefined });
          }}
        />
      )}
    </>
  );
}
