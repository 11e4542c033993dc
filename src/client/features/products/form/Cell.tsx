import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { EditorRef } from '../../../model/editor.machine';
import { explainFailure } from '../../../model/failure.text';
import type { Product } from '../../../model/ports/products';
import { priceText } from '../../../model/price';
import { FIELD_LABELS, formText, productsText as text } from '../products.text';
import { MAX_LENGTHS, type CellName, type ProductDraft } from './product-form';
import type { ProductFormRef } from './product-form.machine';

interface Props {
  form: ProductFormRef;
  product: Product;
  cell: CellName;
}

/** A value in the table, which a press turns into a field. */
export function Cell({ form, product, cell }: Props): ReactNode {
  const editor = useSelector(form, (snapshot) => {
    const { target } = snapshot.context;
    const isHere = target.cell === cell && target.product?.id === product.id;
    return isHere && snapshot.matches({ open: 'inCell' }) ? snapshot.children.editor : undefined;
  });
  const button = useFocusAfter(editor !== undefined);
  if (editor) return <CellField form={form} editor={editor} cell={cell} />;

  const value = cell === 'price' ? priceText(product) : (product[cell] ?? '');
  return (
    <button
      ref={button}
      type="button"
      className="products__value focusable"
      aria-label={text.editCell(FIELD_LABELS[cell], value)}
      onClick={() => form.send({ type: 'form.open', product, cell })}
    >
      <span>{value}</span>
    </button>
  );
}

/** Takes back the focus that vanished with the field. */
function useFocusAfter(isEditing: boolean) {
  const button = useRef<HTMLButtonElement>(null);
  const wasEditing = useRef(false);
  useEffect(() => {
    if (wasEditing.current && document.activeElement === document.body) button.current?.focus();
    wasEditing.current = isEditing;
  }, [isEditing]);
  return button;
}

function CellField({
  form,
  editor,
  cell,
}: Omit<Props, 'product'> & { editor: EditorRef<ProductDraft, Product> }): ReactNode {
  const snapshot = useSelector(editor, (snapshot) => snapshot);
  const { fields, failure } = snapshot.context;
  const isEditing = snapshot.matches('editing');
  const commit = (): void => form.send({ type: 'cell.commit' });

  let problem = failure && `${formText.notSaved} ${explainFailure(failure)}`;
  if (isEditing && !snapshot.can({ type: 'draft.save' })) {
    problem = cell === 'price' ? formText.badPrice : formText.noName;
  }
  return (
    <TextField
      autoFocus
      aria-label={FIELD_LABELS[cell]}
      width="100%"
      minWidth={0}
      maxLength={MAX_LENGTHS[cell]}
      isReadOnly={!isEditing}
      value={fields[cell]}
      validationState={problem ? 'invalid' : undefined}
      errorMessage={problem}
      onChange={(value) => editor.send({ type: 'draft.change', fields: { [cell]: value } })}
      onFocus={({ target }) => (target as HTMLInputElement).select()}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Escape') editor.send({ type: 'draft.discard' });
        if (event.key !== 'Enter') return;
        // Otherwise the same key would press the button that takes the field's place.
        event.preventDefault();
        commit();
      }}
    />
  );
}
