import MagicWand from '@spectrum-icons/workflow/MagicWand';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { TextButton } from '../../../ui/TextButton';
import { selectEntries } from '../entries/entries.machine';
import type { GuideRef, Place } from '../guide.machine';
import { citationsText as text } from '../guide.text';
import { quoteRecord } from '../knowledge/dated-records';
import './citations.css';

interface Props {
  guide: GuideRef;
  ids: readonly string[];
}

/** Where an answer came from, each entry one press from its editor. */
export function Sources({
  guide,
  ids,
  place = 'chat',
  label,
}: Props & { place?: Place; label?: string }): ReactNode {
  const cited = useCited(guide, ids, place);
  if (cited.length === 0) return null;
  return (
    <p className="sources">
      {label ?? text.sources(cited.length)}
      {cited.map(({ id, title, edit }) => (
        <TextButton key={id} aria-label={text.editSource(title)} onPress={edit}>
          {title}
        </TextButton>
      ))}
    </p>
  );
}

/** What the assistant would have said. Nothing is sent until the operator sends it. */
export function Suggestion({ guide, ids }: Props): ReactNode {
  const draft = useCited(guide, ids, 'chat')
    .map((entry) => entry.text)
    .join('\n\n');
  if (draft === '') return null;
  return (
    <div className="suggestion" role="group" aria-label={text.suggestion}>
      <p className="suggestion__title">
        <MagicWand size="XS" />
        <strong>{text.suggestion}</strong>
        <TextButton onPress={() => guide.send({ type: 'record.quoted', text: draft })}>
          {text.insert}
        </TextButton>
      </p>
      <p className="suggestion__text">{draft}</p>
    </div>
  );
}

interface Cited {
  id: string;
  title: string;
  text: string;
  edit: () => void;
}

/** The entries behind these ids. Deleted ones are left out. */
export function useCited(guide: GuideRef, ids: readonly string[], place: Place): Cited[] {
  const lists = useSelector(guide, ({ context }) => context);
  const records = useSelector(lists.records, selectEntries);
  const examples = useSelector(lists.examples, selectEntries);
  const exampleDialog = useSelector(guide, ({ context }) => context.exampleDialog);

  return ids.flatMap((id): Cited | [] => {
    const record = records.find((entry) => entry.id === id);
    if (record) {
      return {
        id,
        title: record.title,
        text: quoteRecord(record),
        edit: () => guide.send({ type: 'record.reveal', record, place }),
      };
    }
    const example = examples.find((entry) => entry.id === id);
    if (!example) return [];
    return {
      id,
      title: example.query,
      text: example.response,
      edit: () => exampleDialog.send({ type: 'example.edit', example }),
    };
  });
}
