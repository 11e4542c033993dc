import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { Radio, RadioGroup } from '@adobe/react-spectrum/RadioGroup';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { MAX_NAME_LENGTH } from '../../../../contract/limits';
import { ORDER_METHODS, type OrderMethod } from '../../../../contract/order';
import {
  isOrderDay,
  MAX_ORDER_COMMENT_LENGTH,
  MAX_ORDER_LINE_LENGTH,
} from '../../../../contract/order-rules';
import { sumsOf } from '../../../../contract/order-sums';
import { FIELD_NAMES as LABELS, METHOD_NAMES } from '../../../../contract/order-words';
import { roubles } from '../../../../contract/money';
import type { Order } from '../../../model/ports/orders';
import type { Wording } from '../../../ui/ClashChoice';
import { ClockField, DayField } from '../../../ui/DateFields';
import { DeleteConfirmation } from '../../../ui/DeleteConfirmation';
import { EditorDialog, InlineEditor, type Draft } from '../../../ui/Editor';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { OrderListRef } from '../order-list.machine';
import { briefDay, deliveryNote } from '../order-wording';
import { formText as text, ordersText, orderText, VIEW_NAMES } from '../orders.text';
import { History } from './History';
import { faultProps, Lines } from './Lines';
import { faultsOf, fieldsOf, type OrderDraft } from './order-draft';
import './order-form.css';

const wording: Wording<OrderDraft> = {
  chatId: { label: '' },
  items: {
    label: LABELS.items,
    show: (lines) => lines.map((it) => `${it.name}: ${it.quantity} × ${it.price} ₽`).join('; '),
  },
  method: { label: LABELS.method, show: (method) => (method ? METHOD_NAMES[method] : '') },
  deliveryPrice: { label: LABELS.deliveryPrice },
  day: { label: LABELS.day, show: (day) => (isOrderDay(day) ? briefDay(day) : '') },
  from: { label: LABELS.from },
  to: { label: LABELS.to },
  address: { label: LABELS.address },
  name: { label: LABELS.name },
  phone: { label: LABELS.phone },
  recipient: { label: LABELS.recipient },
  comment: { label: LABELS.comment },
};

interface Props {
  list: OrderListRef;
}

function useForm(list: OrderListRef) {
  const { form, overview } = useSelector(list, ({ context }) => context);
  const { context, children } = useSelector(form, (snapshot) => snapshot);
  const { order } = context;
  const title = order.number ? orderText.title(order.number) : ordersText.add;
  return { form, overview, order, title, ...children };
}

export function OrderDialog({ list, isOwner }: Props & { isOwner?: boolean }): ReactNode {
  const { form, overview, order, title, editor, erasure } = useForm(list);
  const { id } = order;
  return (
    <DialogContainer onDismiss={() => editor?.send({ type: 'draft.dismiss' })}>
      {editor && erasure && (
        <EditorDialog editor={editor} title={title} wording={wording}>
          {(draft) => (
            <>
              <Fields {...draft} list={list} />
              <History form={form} timeZone={overview?.timezone} />
              {isOwner && id && (
                <div>
                  <TextButton onPress={() => erasure.send({ type: 'delete.request', id })}>
                    {text.erase}
                  </TextButton>
                  <DeleteConfirmation confirmation={erasure}>
                    {text.eraseQuestion}
                  </DeleteConfirmation>
                </div>
              )}
            </>
          )}
        </EditorDialog>
      )}
    </DialogContainer>
  );
}

/** The button that opened the form has given it its place. */
function takeLostFocus(heading: HTMLElement | null): void {
  if (document.activeElement === document.body) heading?.focus();
}

/** In the customer's panel, where the conversation stays in sight to copy from. */
export function InlineOrderForm({ list }: Props): ReactNode {
  const { form, overview, title, editor } = useForm(list);
  if (!editor) return null;
  return (
    <section className="order-form" aria-label={title}>
      <h3 tabIndex={-1} ref={takeLostFocus}>
        {title}
      </h3>
      <InlineEditor editor={editor} wording={wording}>
        {(draft) => <Fields {...draft} list={list} />}
      </InlineEditor>
      <History form={form} timeZone={overview?.timezone} />
    </section>
  );
}

function Fields({ list, fields, bind, change }: Props & Draft<OrderDraft>): ReactNode {
  const { form, overview, order, picker } = useForm(list);
  const isFilled = useSelector(form, (snapshot) => snapshot.matches({ open: 'filledFromChat' }));
  const faults = faultsOf(fields);
  const tariff: Order['tariff'] =
    order.tariff ?? (order.id && order.method === 'delivery' ? null : (overview?.tariff ?? null));
  const sums = sumsOf(fieldsOf(fields), tariff);
  const byTariff = sumsOf({ ...fieldsOf(fields), deliveryPrice: null }, tariff).deliveryPrice;
  const field = (name: Exclude<keyof OrderDraft, 'chatId' | 'items' | 'method'>) => ({
    ...bind(name),
    label: LABELS[name],
    minWidth: 0,
  });

  return (
    <div className="order-fields">
      {order.isSample && <Notice tone="info">{text.sampleHint}</Notice>}
      {isFilled && (
        <Notice tone="info" title={text.filled}>
          {text.filledHint}
        </Notice>
      )}
      {picker && (
        <Lines
          lines={fields.items}
          picker={picker}
          isFilled={isFilled}
          onChange={(items) => change({ items })}
        />
      )}
      <RadioGroup
        aria-label={LABELS.method}
        orientation="horizontal"
        isEmphasized
        value={fields.method}
        onChange={(method) => change({ method: method as OrderMethod })}
      >
        {ORDER_METHODS.map((method) => (
          <Radio key={method} value={method}>
            {METHOD_NAMES[method]}
          </Radio>
        ))}
      </RadioGroup>
      <div className="order-fields__pair">
        <div className="order-fields__day">
          <DayField {...field('day')} {...faultProps(faults.day, text.badDay)} />
          {overview &&
            (['today', 'tomorrow'] as const).map((day) => (
              <ActionButton key={day} isQuiet onPress={() => change({ day: overview[day] })}>
                {VIEW_NAMES[day]}
              </ActionButton>
            ))}
        </div>
        <div className="order-fields__hours">
          <ClockField {...field('from')} />
          <ClockField {...field('to')} {...faultProps(faults.to, text.badEnd)} />
        </div>
        {fields.method !== 'pickup' && (
          <>
            <TextField {...field('address')} maxLength={MAX_ORDER_LINE_LENGTH} />
            <TextField
              {...field('deliveryPrice')}
              {...faultProps(faults.deliveryPrice, text.badSum)}
              inputMode="decimal"
              description={
                byTariff === null ? text.noTariff : fields.method && text.byTariff(byTariff)
              }
            />
          </>
        )}
        <TextField {...field('name')} maxLength={MAX_NAME_LENGTH} />
        <TextField {...field('phone')} {...faultProps(faults.phone, text.badPhone)} type="tel" />
      </div>
      <TextField
        {...field('recipient')}
        maxLength={MAX_ORDER_LINE_LENGTH}
        description={text.recipientHint}
      />
      <TextArea {...field('comment')} maxLength={MAX_ORDER_COMMENT_LENGTH} />
      <p className="order-fields__total" role="status">
        <strong>{`${orderText.total}: ${roubles(sums.total)}`}</strong>{' '}
        <span className="order__quiet">{deliveryNote(sums)}</span>
      </p>
    </div>
  );
}
