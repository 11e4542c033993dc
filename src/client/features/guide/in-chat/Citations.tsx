import MagicWand from '@spectrum-icons/workflow/MagicWand';
import type { ReactNode } from 'react';
import { TextButton } from '../../../ui/TextButton';
import type { GuideRef } from '../guide.machine';
import { inChatText as text } from './in-chat.text';
import { useCited } from './use-cited';
import './in-chat.css';

interface Props {
  guide: GuideRef;
  ids: readonly string[];
}

/** Where an answer came from, each entry one press from its editor. */
export function Sources({ guide, ids }: Props): ReactNode {
  const cited = useCited(guide, ids);
  if (cited.length === 0) return null;
  return (
    <p className="sources">
      {text.sources(cited.length)}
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
  const draft = useCited(guide, ids)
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
