import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { TextButton } from '../../../ui/TextButton';
import type { GuideRef } from '../guide.machine';
import { guideText } from '../guide.text';
import { FoundInOtherTab, TabHeader } from '../TabParts';
import { knowledgeText as text } from './knowledge.text';
import { RecordDialog } from './RecordDialog';
import { Records } from './Records';
import { TagToggles } from './TagToggles';

export function KnowledgeTab({ guide }: { guide: GuideRef }): ReactNode {
  const { knowledge, query } = useSelector(guide, ({ context }) => context);
  const snapshot = useSelector(knowledge, (snapshot) => snapshot);
  const { recordDialog, filterTags } = snapshot.context;

  return (
    <div className="guide__tab">
      <TabHeader
        title={guideText.knowledge}
        onAdd={() => recordDialog.send({ type: 'dialog.open' })}
      />
      <TagToggles
        label={text.filter}
        selected={filterTags}
        onToggle={(tag) => knowledge.send({ type: 'filter.toggle', tag })}
      >
        {snapshot.can({ type: 'filter.reset' }) && (
          <TextButton onPress={() => knowledge.send({ type: 'filter.reset' })}>
            {text.reset}
          </TextButton>
        )}
      </TagToggles>
      <FoundInOtherTab guide={guide} />
      <Records guide={guide} query={query} tags={filterTags} />
      <RecordDialog dialog={recordDialog} />
    </div>
  );
}
