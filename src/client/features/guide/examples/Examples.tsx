import { useSelector } from '@xstate/react';
import { memo, useMemo, type ReactNode } from 'react';
import type { DeleteConfirmationRef } from '../../../model/delete-confirmation.machine';
import { categoryName } from '../../../../contract/guide-categories';
import type { Example } from '../../../model/guide';
import { selectEntries } from '../entries/entries.machine';
import { EntryHeader, EntryList, EntryRemoval } from '../entries/EntryList';
import type { GuideRef } from '../guide.machine';
import { examplesText as text } from '../guide.text';
import { examplesMatching } from '../matching';
import type { ExampleDialogRef } from './example-dialog.machine';

export function Examples({ guide }: { guide: GuideRef }): ReactNode {
  const { examples, exampleDialog, query, isForgiving } = useSelector(
    guide,
    ({ context }) => context,
  );
  const confirmation = useSelector(examples, ({ context }) => context.deleteConfirmation);
  const all = useSelector(examples, selectEntries);
  const oldestFirst = useMemo(
    () => examplesMatching(all, { query, isForgiving }).toReversed(),
    [all, query, isForgiving],
  );

  return (
    <>
      <EntryList
        guide={guide}
        entries={examples}
        items={oldestFirst}
        columns={2}
        isSearching={query.trim() !== ''}
        empty={{ title: text.empty, hint: text.emptyHint }}
      >
        {(example) => (
          <ExampleCard dialog={exampleDialog} confirmation={confirmation} example={example} />
        )}
      </EntryList>
      <EntryRemoval guide={guide} entries={examples} nameOf={({ query }) => query}>
        {text.confirmRemoval}
      </EntryRemoval>
    </>
  );
}

interface CardProps {
  example: Example;
  dialog: ExampleDialogRef;
  confirmation: DeleteConfirmationRef;
}

const ExampleCard = memo(function ExampleCard(props: CardProps): ReactNode {
  const { example, dialog, confirmation } = props;
  const { id, category, query, response, isSample } = example;
  return (
    <>
      <EntryHeader
        title={categoryName(category)}
        isSample={isSample}
        edit={{
          label: text.edit(query),
          onPress: () => dialog.send({ type: 'example.edit', example }),
        }}
        remove={{
          label: text.remove(query),
          onPress: () => confirmation.send({ type: 'delete.request', id }),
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
