import { Checkbox } from '@adobe/react-spectrum/Checkbox';
import { Switch } from '@adobe/react-spectrum/Switch';
import Delete from '@spectrum-icons/workflow/Delete';
import Edit from '@spectrum-icons/workflow/Edit';
import { useSelector } from '@xstate/react';
import { memo, type ReactNode } from 'react';
import type { Product } from '../../model/ports/products';
import { Chip } from '../../ui/Chip';
import { IconButton } from '../../ui/IconButton';
import { Cell } from './form/Cell';
import type { ProductsRef } from './products.machine';
import { FIELD_LABELS, productsText as text } from './products.text';
import { isSelected } from './selection';

const DETAILS = ['category', 'price', 'unit', 'sku'] as const;

export function ProductTable({
  products,
  items,
}: {
  products: ProductsRef;
  items: readonly Product[];
}): ReactNode {
  const { isAll, ids } = useSelector(products, ({ context }) => context.selection);
  return (
    <table className="products__table" aria-label={text.title}>
      <thead>
        <tr>
          <th scope="col" className="products__select">
            <Checkbox
              isEmphasized
              isSelected={isAll && ids.length === 0}
              isIndeterminate={ids.length > 0}
              onChange={(isOn) =>
                products.send({ type: isOn ? 'selection.all' : 'selection.clear' })
              }
            >
              <span className="products__select-all">{text.selectAll}</span>
            </Checkbox>
          </th>
          {(['name', ...DETAILS, 'inStock'] as const).map((column) => (
            <th key={column} scope="col" className={`products__${column}`}>
              {FIELD_LABELS[column]}
            </th>
          ))}
          <th scope="col" className="products__actions">
            <span className="visually-hidden">{text.actions}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {items.map((product) => (
          <Row key={product.id} products={products} product={product} />
        ))}
      </tbody>
    </table>
  );
}

const Row = memo(function Row({
  products,
  product,
}: {
  products: ProductsRef;
  product: Product;
}): ReactNode {
  const { id, name, photo } = product;
  const form = useSelector(products, ({ context }) => context.form);
  const confirmation = useSelector(products, ({ context }) => context.deleteConfirmation);
  const isTicked = useSelector(products, ({ context }) => isSelected(context.selection, id));
  const stock = useSelector(products, ({ context }) => context.stock);
  const inStock = useSelector(stock, ({ context }) => context.switching[id]) ?? product.inStock;

  return (
    <tr data-selected={isTicked || undefined} data-out={!inStock || undefined}>
      <td className="products__select">
        <Checkbox
          isEmphasized
          aria-label={text.select(name)}
          isSelected={isTicked}
          onChange={() => products.send({ type: 'selection.toggle', id })}
        />
      </td>
      <td className="products__name">
        <div>
          {photo && (
            <img className="product-photo" src={photo.thumbnailUrl} alt="" loading="lazy" />
          )}
          <Cell form={form} product={product} cell="name" />
          {product.isSample && <Chip>{text.sample}</Chip>}
        </div>
      </td>
      {DETAILS.map((cell) => (
        <td
          key={cell}
          className={`products__${cell}`}
          data-empty={(cell !== 'price' && !product[cell]) || undefined}
        >
          <Cell form={form} product={product} cell={cell} />
        </td>
      ))}
      <td className="products__inStock">
        <Switch
          aria-label={text.inStock(name)}
          isSelected={inStock}
          onChange={(inStock) => stock.send({ type: 'stock.switch', id, inStock })}
        />
      </td>
      <td className="products__actions">
        <IconButton
          label={text.edit(name)}
          onPress={() => form.send({ type: 'form.open', product })}
        >
          <Edit />
        </IconButton>
        <IconButton
          label={text.remove(name)}
          onPress={() => confirmation.send({ type: 'delete.request', id })}
        >
          <Delete />
        </IconButton>
      </td>
    </tr>
  );
});
