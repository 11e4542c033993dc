import { Button } from '@adobe/react-spectrum/Button';
import { Text } from '@adobe/react-spectrum/Text';
import Add from '@spectrum-icons/workflow/Add';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { examplesMatching, recordsMatching } from '../../model/guide';
import { TextButton } from '../../ui/TextButton';
import { useEntries } from './entries/use-entries';
import type { GuideRef } from './guide.machine';
import { guideText as text } from './guide.text';

export function TabHeader({ title, onAdd }: { title: string; onAdd: () => void }): ReactNode {
  return (
    <div className="guide__header">
      <h2>{title}</h2>
      <Button variant="accent" onPress={onAdd}>
        <Add />
        <Text>{text.add}</Text>
      </Button>
    </div>
  );
}

/** Leads to what the search found in the tab that is not shown. */
export function FoundInOtherTab({ guide }: { guide: GuideRef }): ReactNode {
  const { value, context } = useSelector(guide, (snapshot) => snapshot);
  const records = useEntries(useSelector(context.knowledge, ({ context }) => context.records));
  const examples = useEntries(useSelector(context.examples, ({ context }) => context.cards));
  if (context.query.trim() === '') return null;

  const tab = value === 'knowledge' ? 'examples' : 'knowledge';
  const { length } =
    tab === 'examples'
      ? examplesMatching(examples, context.query)
      : recordsMatching(records, context.query);
  if (length === 0) return null;
  return (
    <p className="guide__elsewhere">
      <TextButton onPress={() => guide.send({ type: 'tab.select', tab })}>
        {text.foundInOtherTab(text[tab], length)}
      </TextButton>
    </p>
  );
}
