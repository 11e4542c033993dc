import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { ComboBox, Item } from '@adobe/react-spectrum/ComboBox';
import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { FileTrigger } from '@adobe/react-spectrum/FileTrigger';
import { ProgressCircle } from '@adobe/react-spectrum/ProgressCircle';
import { Switch } from '@adobe/react-spectrum/Switch';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { TextField } from '@adobe/react-spectrum/TextField';
import Image from '@spectrum-icons/workflow/Image';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { MAX_DESCRIPTION_LENGTH } from '../../../../contract/limits';
import type { Categories } from '../../../model/ports/products';
import type { Wording } from '../../../ui/ClashChoice';
import { EditorDialog, type Draft } from '../../../ui/Editor';
import { FailureNotice, Notice } from '../../../ui/Notice';
import { readPrice } from '../../../model/price';
import { FIELD_LABELS as LABELS, formText as text } from '../products.text';
import { MAX_LENGTHS, type CellName, type ProductDraft } from './product-form';
import type { ProductFormRef } from './product-form.machine';
import './product-form.css';

const wording: Wording<ProductDraft> = {
  name: { label: LABELS.name },
  category: { label: LABELS.category },
  price: { label: LABELS.price },
  unit: { label: LABELS.unit },
  sku: { label: LABELS.sku },
  description: { label: LABELS.description },
  inStock: { label: LABELS.inStock, show: (inStock) => (inStock ? text.yes : text.no) },
  photo: { label: LABELS.photo, show: (photo) => (photo ? LABELS.photo : '') },
  isUploading: { label: LABELS.photo },
};

const MAX_SUGGESTIONS = 50;

interface Props {
  form: ProductFormRef;
  categories: Categories;
}

export function ProductDialog({ form, categories }: Props): ReactNode {
  const snapshot = useSelector(form, (snapshot) => snapshot);
  const { editor } = snapshot.children;
  const { product } = snapshot.context.target;

  return (
    <DialogContainer onDismiss={() => editor?.send({ type: 'draft.dismiss' })}>
      {editor && snapshot.matches({ open: 'inDialog' }) && (
        <EditorDialog
          editor={editor}
          title={product ? text.editTitle : text.addTitle}
          wording={wording}
        >
          {(draft) => (
            <>
              {product?.isSample && <Notice tone="info">{text.sampleHint}</Notice>}
              <Fields
                {...draft}
                categories={categories}
                onEnter={() => editor.send({ type: 'draft.save' })}
              />
              <Photo {...draft} onChoose={(file) => form.send({ type: 'photo.choose', file })} />
              <FailureNotice title={text.photoFailed} failure={snapshot.context.photoFailure} />
            </>
          )}
        </EditorDialog>
      )}
    </DialogContainer>
  );
}

function Fields(
  props: Draft<ProductDraft> & { categories: Categories; onEnter(): void },
): ReactNode {
  const { fields, bind, change, categories, onEnter } = props;
  const line = (name: CellName) => ({
    ...bind(name),
    label: LABELS[name],
    maxLength: MAX_LENGTHS[name],
    onKeyDown(event: { key: string; continuePropagation(): void }) {
      if (event.key === 'Enter') onEnter();
      event.continuePropagation();
    },
  });
  const typed = fields.category.toLowerCase();
  const suggestions = categories
    .flatMap(({ name }) => (name?.toLowerCase().includes(typed) ? [{ id: name }] : []))
    .slice(0, MAX_SUGGESTIONS);

  return (
    <>
      <TextField {...line('name')} autoFocus isRequired />
      <div className="product-form__pair">
        <TextField
          {...line('price')}
          isRequired
          description={text.priceHint}
          errorMessage={text.badPrice}
          validationState={fields.price && !readPrice(fields.price) ? 'invalid' : undefined}
        />
        <TextField {...line('unit')} description={text.unitHint} />
        <ComboBox
          label={LABELS.category}
          width="100%"
          allowsCustomValue
          items={suggestions}
          inputValue={fields.category}
          onInputChange={(category) =>
            change({ category: category.slice(0, MAX_LENGTHS.category) })
          }
        >
          {({ id }) => <Item>{id}</Item>}
        </ComboBox>
        <TextField {...line('sku')} />
      </div>
      <TextArea
        {...bind('description')}
        label={LABELS.description}
        maxLength={MAX_DESCRIPTION_LENGTH}
      />
      <Switch isEmphasized isSelected={fields.inStock} onChange={(inStock) => change({ inStock })}>
        {LABELS.inStock}
      </Switch>
    </>
  );
}

function Photo(props: Draft<ProductDraft> & { onChoose(file: Blob): void }): ReactNode {
  const { fields, change, isSaving, onChoose } = props;
  const { photo, isUploading } = fields;
  const picture = photo ? <img src={photo.thumbnailUrl} alt={LABELS.photo} /> : <Image />;
  return (
    <div className="product-form__photo">
      <span className="product-photo">
        {isUploading ? <ProgressCircle isIndeterminate aria-label={text.uploading} /> : picture}
      </span>
      <FileTrigger
        acceptedFileTypes={['image/*']}
        onSelect={(files) => files?.[0] && onChoose(files[0])}
      >
        <ActionButton isDisabled={isSaving}>
          {photo ? text.replacePhoto : text.addPhoto}
        </ActionButton>
      </FileTrigger>
      {photo && !isUploading && (
        <ActionButton isQuiet onPress={() => change({ photo: null })}>
          {text.removePhoto}
        </ActionButton>
      )}
    </div>
  );
}
