import { useSelector } from '@xstate/react';
import { memo, useMemo, type ReactNode } from 'react';
import { categoryName, examplesMatching, type Example } from '../../../model/guide';
import { DeleteConfirmation } from '../delete-confirmation/DeleteConfirmation';
import { EntryHeader } from '../entries/EntryHeader';
import { EntryList } from '../entries/EntryList';
import { useEntries } from '../entries/use-entries';
import type { GuideRef } from '../guide.machine';
import { guideText } from '../guide.text';
import { FoundInOtherTab, TabHeader } from '../TabParts';
import type { ExamplesRef } from './examples.machine';
import { examplesText as text } from './examples.text';

export function ExamplesTab({ guide }: { guide: GuideRef }): ReactNode {
  const { examples, query } = useSelector(guide, ({ context }) => context);
  const { cards, exampleDialog, deleteConfirmation } = useSelector(
    examples,
    ({ context }) => context,
  );
  const all = useEntries(cards);
  const oldestFirst = useMemo(() => examplesMatching(all, query).toReversed(), [all, query]);

  return (
    <div className="guide__tab">
      <TabHeader
        title={guideText.examples}
        onAdd={() => exampleDialog.send({ type: 'example.add' })}
      />
      <FoundInOtherTab guide={guide} />
      <EntryList
        guide={guide}
        entries={cards}
        items={oldestFirst}
        columns={2}
        isSearching={query.trim() !== ''}
        empty={{ title: text.empty, hint: text.emptyHint }}
      >
        {(example) => <ExampleCard examples={examples} example={example} />}
      </EntryList>
      <DeleteConfirmation confirmation={deleteConfirmation} question={text.confirmRemoval} />
    </div>
  );
}

const ExampleCard = memo(function ExampleCard({
  examples,
  example,
}: {
  examples: ExamplesRef;
  example: Example;
}): ReactNode {
  const { exampleDialog, deleteConfirmation } = useSelector(examples, ({ context }) => context);
  const { id, category, query, response, isSample } = example;
  return (
    <>
      <EntryHeader
        title={categoryName(category)}
        isSample={isSample}
        edit={{
          label: text.edit(query),
          onPress: () => exampleDialog.send({ type: 'example.edit', example }),
        }}
        remove={{
          label: text.remove(query),
          onPress: () => deleteConfirmation.send({ type: 'delete.request', id }),
        }}
      />
      <div>
        <p className="entry__label">{`${text.query}:`}</p>
        <p className="entry__text">{query}</p>
      </div>
      <div>
        <p className="entry__label">{`${text.response}:`}</p>
        <p className="entry__text">{response}</p>
      </div>
    </>
  );
});
