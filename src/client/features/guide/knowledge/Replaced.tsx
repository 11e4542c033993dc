import { Checkbox } from '@adobe/react-spectrum/Checkbox';
import { ComboBox, Item } from '@adobe/react-spectrum/ComboBox';
import { useMachine, useSelector } from '@xstate/react';
import { useId, useMemo, type ReactNode } from 'react';
import { fold } from '../../../../contract/fold';
import { MAX_REPLACED, SETTING_IDS, SETTING_TITLES } from '../../../../contract/guide-settings';
import { toggled } from '../../../model/guide';
import type { InsightsPort } from '../../../model/ports/guide';
import type { Draft } from '../../../ui/Editor';
import { TextButton } from '../../../ui/TextButton';
import { selectEntries } from '../entries/entries.machine';
import type { GuideRef } from '../guide.machine';
import { guideText } from '../guide.text';
import type { RecordDraft } from './record-draft';
import { replacedText as text } from './replaced.text';
import { suggestionsMachine, type RecordEditorRef } from './suggestions.machine';

const MAX_FOUND = 30;
const LONGEST_TITLE = 120;

interface Replaceable {
  id: string;
  title: string;
  kind: keyof typeof text.kinds;
}

/** The settings and the undated entries, by id. */
export function useReplaceable(guide: GuideRef): ReadonlyMap<string, Replaceable> {
  const lists = useSelector(guide, ({ context }) => context);
  const records = useSelector(lists.records, selectEntries);
  const examples = useSelector(lists.examples, selectEntries);
  return useMemo(() => {
    const one = (kind: Replaceable['kind'], id: string, title: string) =>
      [id, { id, kind, title: title.slice(0, LONGEST_TITLE) }] as const;
    return new Map([
      ...Object.values(SETTING_IDS).map((id) => one('setting', id, SETTING_TITLES[id])),
      ...records
        .filter(({ dates }) => !dates?.from)
        .map(({ id, title }) => one('record', id, title)),
      ...examples.map(({ id, query }) => one('example', id, query)),
    ]);
  }, [records, examples]);
}

/** On a dated record's card. */
export function ReplacedLine({
  guide,
  ids,
}: {
  guide: GuideRef;
  ids: readonly string[];
}): ReactNode {
  const known = useReplaceable(guide);
  const names = ids.flatMap((id) => known.get(id) ?? []).map(text.name);
  return <div className="entry__label entry__replaced">{text.onCard(names)}</div>;
}

interface FieldProps extends Draft<RecordDraft> {
  guide: GuideRef;
  editor: RecordEditorRef;
}

/** Shown once the record has a date. */
export function ReplacedField(props: FieldProps): ReactNode {
  const suggest = useSelector(props.guide, ({ context }) => context.suggestReplaced);
  const { dates } = props.fields;
  return suggest && (dates?.from || dates?.to) ? <Choices {...props} suggest={suggest} /> : null;
}

function Choices(props: FieldProps & { suggest: InsightsPort['suggestReplaced'] }): ReactNode {
  const { guide, editor, fields, change, suggest } = props;
  const labelId = useId();
  const known = useReplaceable(guide);
  const [snapshot, send] = useMachine(suggestionsMachine, { input: { editor, suggest } });
  const { suggested, asked, query, added } = snapshot.context;
  const stored = useSelector(editor, ({ context }) => context.opened.replaces);

  const isOffered = (id: string): boolean => known.has(id) && id !== asked.id;
  const chosen = (fields.replaces ?? suggested).filter(isOffered);
  const isFull = chosen.length >= MAX_REPLACED;
  const listed = new Set(
    [...Object.values(SETTING_IDS), ...(stored ?? []), ...suggested, ...added, ...chosen].filter(
      isOffered,
    ),
  );
  const sought = fold(query.trim());
  const found = [...known.values()]
    .filter(({ id, title }) => isOffered(id) && !listed.has(id) && fold(title).includes(sought))
    .slice(0, MAX_FOUND);

  return (
    <div className="replaced" role="group" aria-labelledby={labelId}>
      <strong id={labelId}>{text.label}</strong>
      <p className="entry__label" aria-live="polite">
        {snapshot.matches('failed') ? (
          <>
            {text.failed}{' '}
            <TextButton onPress={() => send({ type: 'suggestions.retry' })}>
              {guideText.retry}
            </TextButton>
          </>
        ) : snapshot.matches('loaded') || chosen.length > 0 ? (
          text.hint(chosen.length)
        ) : (
          text.loading
        )}
      </p>
      {[...listed].map((id) => (
        <Checkbox
          key={id}
          isEmphasized
          isSelected={chosen.includes(id)}
          isDisabled={isFull && !chosen.includes(id)}
          onChange={() => change({ replaces: toggled(chosen, id) })}
        >
          {known.get(id)!.title}{' '}
          <span className="entry__label">
            {text.note(known.get(id)!.kind, suggested.includes(id) && !chosen.includes(id))}
          </span>
        </Checkbox>
      ))}
      <ComboBox
        label={text.another}
        width="100%"
        isDisabled={isFull}
        items={found}
        inputValue={query}
        onInputChange={(query) => send({ type: 'query.change', query })}
        selectedKey={null}
        onSelectionChange={(key) => {
          if (key === null) return;
          send({ type: 'entry.add', id: String(key) });
          change({ replaces: [...chosen, String(key)] });
        }}
      >
        {({ title }) => <Item>{title}</Item>}
      </ComboBox>
    </div>
  );
}
