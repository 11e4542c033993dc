import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import Book from '@spectrum-icons/workflow/Book';
import Delete from '@spectrum-icons/workflow/Delete';
import Edit from '@spectrum-icons/workflow/Edit';
import Search from '@spectrum-icons/workflow/Search';
import { useSelector } from '@xstate/react';
import type { ComponentProps, ReactNode } from 'react';
import { explainFailure } from '../../../model/failure.text';
import { Busy } from '../../../ui/Busy';
import { Chip } from '../../../ui/Chip';
import { DeleteConfirmation } from '../../../ui/DeleteConfirmation';
import { LoadFailed } from '../../../ui/LoadFailed';
import { FailureNotice } from '../../../ui/Notice';
import { Placeholder } from '../../../ui/Placeholder';
import { TextButton } from '../../../ui/TextButton';
import type { GuideRef } from '../guide.machine';
import { guideText as text } from '../guide.text';
import { selectEntries, type EntriesRef } from './entries.machine';
import './entries.css';

interface Props<Fields, Item> {
  guide: GuideRef;
  entries: EntriesRef<Fields>;
  /** What the search and the filter have left. */
  items: readonly Item[];
  isSearching: boolean;
  empty: { title: string; hint: string };
  columns?: 1 | 2;
  children: (item: Item) => ReactNode;
}

/** Cards of either kind, or what stands in for them while loading, after a failure, or when none. */
export function EntryList<Fields, Item extends { id: string }>(
  props: Props<Fields, Item>,
): ReactNode {
  const { guide, entries, items, isSearching, empty, columns = 1, children } = props;
  const shownCount = useSelector(guide, ({ context }) => context.shownCount);
  const snapshot = useSelector(entries, (snapshot) => snapshot);
  const failure = snapshot.matches({ opened: 'failed' }) ? snapshot.context.failure : null;
  const retry = (): void => guide.send({ type: 'guide.show' });

  if (snapshot.context.list.items.length === 0 && items.length === 0) {
    if (failure) {
      return (
        <LoadFailed
          level={3}
          title={text.loadFailed}
          hint={explainFailure(failure)}
          onRetry={retry}
        />
      );
    }
    if (!snapshot.matches({ opened: 'loaded' })) return <Busy label={text.loading} />;
  }
  if (items.length === 0) {
    return isSearching ? (
      <Placeholder
        icon={<Search />}
        level={3}
        title={text.nothingFound}
        hint={text.nothingFoundHint}
      />
    ) : (
      <Placeholder icon={<Book />} level={3} {...empty} />
    );
  }
  return (
    <>
      <FailureNotice
        title={`${text.loadFailed}.`}
        failure={failure}
        actions={<TextButton onPress={retry}>{text.retry}</TextButton>}
      />
      <ul className={`entries entries--columns-${columns}`}>
        {items.slice(0, shownCount).map((item) => (
          <li key={item.id} className="entry">
            {children(item)}
          </li>
        ))}
      </ul>
      {items.length > shownCount && (
        <Button
          variant="secondary"
          UNSAFE_className="entries__more"
          onPress={() => guide.send({ type: 'guide.more' })}
        >
          {text.showMore(items.length - shownCount)}
        </Button>
      )}
    </>
  );
}

interface HeaderProps {
  title: string;
  isSample: boolean;
  edit: { label: string; onPress: () => void; ref?: ComponentProps<typeof ActionButton>['ref'] };
  remove: { label: string; onPress: () => void };
}

export function EntryHeader({ title, isSample, edit, remove }: HeaderProps): ReactNode {
  return (
    <div className="entry__header">
      <div className="entry__heading">
        <h3 className="entry__title">{title}</h3>
        {isSample && <Chip tone="notice">{text.sample}</Chip>}
      </div>
      <ActionButton isQuiet ref={edit.ref} aria-label={edit.label} onPress={edit.onPress}>
        <Edit />
      </ActionButton>
      <ActionButton isQuiet aria-label={remove.label} onPress={remove.onPress}>
        <Delete />
      </ActionButton>
    </div>
  );
}

interface RemovalProps<Fields> extends Pick<Props<Fields, never>, 'guide' | 'entries'> {
  nameOf: (entry: Fields) => string;
  children: ReactNode;
}

/** Asks before an entry is deleted. With our server it names the entry above the question. */
export function EntryRemoval<Fields>(props: RemovalProps<Fields>): ReactNode {
  const { guide, entries, nameOf, children } = props;
  const isStored = useSelector(guide, ({ context }) => context.isStored);
  const confirmation = useSelector(entries, ({ context }) => context.deleteConfirmation);
  const id = useSelector(confirmation, ({ context }) => context.id);
  const entry = useSelector(entries, selectEntries).find((one) => one.id === id);
  return (
    <DeleteConfirmation confirmation={confirmation}>
      {isStored && entry && <strong className="entry__name">{`«${nameOf(entry)}»`}</strong>}
      {children}
    </DeleteConfirmation>
  );
}
