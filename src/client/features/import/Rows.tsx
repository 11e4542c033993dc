import { Button } from '@adobe/react-spectrum/Button';
import { useSelector } from '@xstate/react';
import { memo, type ReactNode } from 'react';
import type { ImportedEntry, WireGuideRow } from '../../../contract/guide-import';
import type { ImportedProduct, ImportField, WireImportRow } from '../../../contract/product-import';
import { spanInWords } from '../../../contract/span-in-words';
import { categoryName } from '../../../contract/guide-categories';
import type { PagingRef } from '../../model/paging.machine';
import type { ImportRow } from '../../model/ports/imports';
import { priceText } from '../../model/price';
import { Busy } from '../../ui/Busy';
import { Chip } from '../../ui/Chip';
import { Notice } from '../../ui/Notice';
import { TextButton } from '../../ui/TextButton';
import { productFields, reviewText as text } from './import.text';

interface Numbering {
  hasSheets: boolean;
  hasParagraphs: boolean;
}

/** One list of the preview, a page at a time. */
export function Rows(props: Numbering & { rows: PagingRef<ImportRow>; total: number }): ReactNode {
  const { rows, total, ...numbering } = props;
  const snapshot = useSelector(rows, (snapshot) => snapshot);
  const { items, next } = snapshot.context.list;
  const hasFailed = snapshot.matches('failed');
  if (items.length === 0 && snapshot.matches('loading')) return <Busy label={text.loading} />;
  return (
    <>
      <ul className="import__rows">
        {items.map((row) => (
          <Row key={row.id} row={row} {...numbering} />
        ))}
      </ul>
      {hasFailed && (
        <Notice
          tone="negative"
          title={text.loadFailed}
          actions={
            <TextButton onPress={() => rows.send({ type: 'list.refresh' })}>
              {text.retry}
            </TextButton>
          }
        />
      )}
      {next !== null && !hasFailed && (
        <Button
          variant="secondary"
          alignSelf="center"
          isPending={snapshot.hasTag('busy')}
          onPress={() => rows.send({ type: 'list.more' })}
        >
          {text.more(total - items.length)}
        </Button>
      )}
    </>
  );
}

const Row = memo(function Row(props: Numbering & { row: ImportRow }): ReactNode {
  const { row, hasSheets, hasParagraphs } = props;
  return (
    <li className="import__row">
      {row.skipped ? (
        <div>
          <p className="import__name import__excerpt">{row.skipped.text}</p>
          <p className="import__reason">{row.skipped.reason}</p>
        </div>
      ) : 'entry' in row ? (
        <Entry {...row} />
      ) : (
        <Product {...row} />
      )}
      <p className="import__place">
        {row.row !== null && <span>{text.row(row.row, hasParagraphs)}</span>}{' '}
        {hasSheets && <span title={row.sheet}>{row.sheet}</span>}
      </p>
    </li>
  );
});

function Change({ from, to }: { from: string; to: string }): ReactNode {
  return (
    <>
      <span className="visually-hidden">{text.was}</span>
      <del>{from || text.nothing}</del> <span aria-hidden>→</span>{' '}
      <span className="visually-hidden">{text.becomes}</span>
      <ins>{to || text.nothing}</ins>
    </>
  );
}

function valueOf(product: ImportedProduct, field: Exclude<ImportField, 'description'>): string {
  if (field === 'inStock') return product.inStock ? text.inStock : text.outOfStock;
  return field === 'price' ? priceText(product) : product[field];
}

function Product({ product, before, changes }: WireImportRow): ReactNode {
  const shown = product ?? before;
  if (!shown) return null;
  const value = (field: Exclude<ImportField, 'description'>): ReactNode =>
    before && changes.includes(field) ? (
      <Change from={valueOf(before, field)} to={valueOf(shown, field)} />
    ) : (
      valueOf(shown, field)
    );
  const details = (['category', 'sku', 'unit', 'inStock'] as const).filter(
    (field) => changes.includes(field) || (field === 'inStock' ? !shown.inStock : shown[field]),
  );
  return (
    <>
      <div>
        <p className="import__name">{value('name')}</p>
        <p className="import__details">
          {details.map((field) => (
            <span key={field}>
              {field === 'sku' && `${productFields.sku} `}
              {value(field)}
            </span>
          ))}
          {changes.includes('description') && <span>{text.newDescription}</span>}
        </p>
      </div>
      <p className="import__price">{value('price')}</p>
    </>
  );
}

const labelsOf = ({ tags, category, from, to }: ImportedEntry): string[] =>
  [category && categoryName(category), ...tags, from && to && spanInWords({ from, to })].flatMap(
    (label) => label || [],
  );

function Entry({ entry, before }: WireGuideRow): ReactNode {
  if (!entry) return null;
  const labels = labelsOf(entry);
  const oldLabels = labelsOf(before ?? entry).join(', ');
  return (
    <div>
      <p className="import__name">
        {before && before.title !== entry.title ? (
          <Change from={before.title} to={entry.title} />
        ) : (
          entry.title
        )}
      </p>
      <p className="import__text">
        {before && before.text !== entry.text ? (
          <Change from={before.text} to={entry.text} />
        ) : (
          entry.text
        )}
      </p>
      <p className="import__labels">
        <span className="import__quiet">{text.kinds[entry.kind]}</span>
        {oldLabels === labels.join(', ') ? (
          labels.map((label, index) => <Chip key={index}>{label}</Chip>)
        ) : (
          <Change from={oldLabels} to={labels.join(', ')} />
        )}
      </p>
    </div>
  );
}
