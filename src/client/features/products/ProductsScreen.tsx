import { Button } from '@adobe/react-spectrum/Button';
import { Item, Picker } from '@adobe/react-spectrum/Picker';
import { SearchField } from '@adobe/react-spectrum/SearchField';
import { Text } from '@adobe/react-spectrum/Text';
import Add from '@spectrum-icons/workflow/Add';
import Label from '@spectrum-icons/workflow/Label';
import Search from '@spectrum-icons/workflow/Search';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { MAX_QUERY_LENGTH } from '../../../contract/limits';
import { explainFailure } from '../../model/failure.text';
import type { LazyScreenRef } from '../../model/lazy-screen.machine';
import { Busy } from '../../ui/Busy';
import { DeleteConfirmation } from '../../ui/DeleteConfirmation';
import { LoadFailed } from '../../ui/LoadFailed';
import { FailureNotice } from '../../ui/Notice';
import { PageLayout } from '../../ui/PageLayout';
import { Placeholder } from '../../ui/Placeholder';
import { TextButton } from '../../ui/TextButton';
import { SelectionBar } from './bulk/SelectionBar';
import { ProductDialog } from './form/ProductDialog';
import { ProductTable } from './ProductTable';
import type { ProductsMachine, ProductsRef } from './products.machine';
import { countProducts, FIELD_LABELS, productsText as text } from './products.text';
import { countMatching, isFiltered } from './selection';
import './products.css';

interface Props {
  products: ProductsRef;
}

/** The owner's import: in the toolbar, and as the next step while there are no products. */
interface Slots {
  importTools?: ReactNode;
  importOffer?: ReactNode;
}

export function ProductsScreen({
  loader,
  ...slots
}: Slots & { loader: LazyScreenRef<ProductsMachine> }): ReactNode {
  const snapshot = useSelector(loader, (snapshot) => snapshot);
  const { screen } = snapshot.context;
  if (screen) return <Products products={screen} {...slots} />;
  if (!snapshot.matches('failed')) return <Busy label={text.loading} />;
  return (
    <LoadFailed
      level={1}
      title={text.failed}
      onRetry={() => loader.send({ type: 'screen.retry' })}
    />
  );
}

function Products({ products, importTools, importOffer }: Props & Slots): ReactNode {
  const { form, paging, deleteConfirmation, categories, filter } = useSelector(
    products,
    ({ context }) => context,
  );
  const removedId = useSelector(deleteConfirmation, ({ context }) => context.id);
  const removed = useSelector(paging, ({ context }) =>
    context.list.items.find(({ id }) => id === removedId),
  );
  const add = (): void => form.send({ type: 'form.open', category: filter.category });

  const tools = (
    <div className="products__tools">
      {importTools}
      <Button variant="accent" aria-label={text.addLabel} onPress={add}>
        <Add />
        <Text>{text.add}</Text>
      </Button>
    </div>
  );
  return (
    <PageLayout title={text.title} tools={tools}>
      <div className="products">
        <Filters products={products} />
        <List products={products} onAdd={add} importOffer={importOffer} />
        <SelectionBar products={products} />
        <ProductDialog form={form} categories={categories} />
        <DeleteConfirmation confirmation={deleteConfirmation}>
          {text.removeQuestion(removed?.name ?? '')}
        </DeleteConfirmation>
      </div>
    </PageLayout>
  );
}

/** A category's key is its name after this mark, so that none is empty or taken for «all». */
const MARK = ':';

function Filters({ products }: Props): ReactNode {
  const { query, filter, categories, paging } = useSelector(products, ({ context }) => context);
  const list = useSelector(paging, ({ context }) => context.list);
  if (list.items.length === 0 && categories.length === 0 && !isFiltered(filter)) return null;

  const names = new Set(categories.map(({ name }) => name ?? ''));
  if (filter.category !== undefined) names.add(filter.category);
  const options = [
    { id: 'all', name: text.allCategories },
    ...[...names].map((name) => ({ id: MARK + name, name: name || text.noCategory })),
  ];
  const count = countMatching(list, filter, categories);

  return (
    <div className="products__filters">
      <SearchField
        aria-label={text.search}
        placeholder={text.searchPlaceholder}
        maxLength={MAX_QUERY_LENGTH}
        width="100%"
        minWidth={0}
        value={query}
        onChange={(query) => products.send({ type: 'query.change', query })}
      />
      <Picker
        aria-label={FIELD_LABELS.category}
        width="100%"
        minWidth={0}
        items={options}
        selectedKey={filter.category === undefined ? 'all' : MARK + filter.category}
        onSelectionChange={(key) =>
          products.send({
            type: 'category.choose',
            category: key === 'all' ? undefined : String(key).slice(MARK.length),
          })
        }
      >
        {({ name }) => <Item>{name}</Item>}
      </Picker>
      <p role="status">{count ? countProducts(count) : ''}</p>
    </div>
  );
}

function List({ products, onAdd, importOffer }: Props & Slots & { onAdd: () => void }): ReactNode {
  const { paging, filter, failure } = useSelector(products, ({ context }) => context);
  const snapshot = useSelector(paging, (snapshot) => snapshot);
  const { items, next, hasGap } = snapshot.context.list;
  const reload = (): void => products.send({ type: 'products.reload' });

  if (items.length > 0) {
    return (
      <>
        <FailureNotice
          title={text.outdated}
          failure={hasGap ? failure : null}
          actions={<TextButton onPress={reload}>{text.retry}</TextButton>}
        />
        <ProductTable products={products} items={items} />
        <FailureNotice title={`${text.failed}.`} failure={hasGap ? null : failure} />
        {next !== null && (
          <Button
            variant="secondary"
            alignSelf="center"
            isPending={snapshot.hasTag('busy')}
            onPress={failure ? reload : () => paging.send({ type: 'list.more' })}
          >
            {failure ? text.retry : text.more}
          </Button>
        )}
      </>
    );
  }
  if (failure)
    return <LoadFailed title={text.failed} hint={explainFailure(failure)} onRetry={reload} />;
  if (hasGap) return <Busy label={text.loading} />;
  return isFiltered(filter) ? (
    <Placeholder icon={<Search />} title={text.nothingFound} hint={text.nothingFoundHint}>
      <Button variant="secondary" onPress={() => products.send({ type: 'filter.reset' })}>
        {text.showAll}
      </Button>
    </Placeholder>
  ) : (
    <Placeholder icon={<Label />} title={text.empty} hint={text.emptyHint}>
      {importOffer}
      <Button variant="secondary" onPress={onAdd}>
        {text.addByHand}
      </Button>
    </Placeholder>
  );
}
