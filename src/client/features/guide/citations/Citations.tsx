import MagicWand from '@spectrum-icons/workflow/MagicWand';
import type { ReactNode } from 'react';
import { TextButton } from '../../../ui/TextButton';
import type { GuideRef, Place } from '../guide.machine';
import { citationsText as text } from './citations.text';
import { useCited } from './use-cited';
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
