// What a row of «Заказы» and a card in the customer's panel both show of an order.
import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Checkbox } from '@adobe/react-spectrum/Checkbox';
import { Item, Menu } from '@adobe/react-spectrum/Menu';
import { MenuTrigger } from '@adobe/react-spectrum/MenuTrigger';
import { Text } from '@adobe/react-spectrum/Text';
import ArrowRight from '@spectrum-icons/workflow/ArrowRight';
import ChevronDown from '@spectrum-icons/workflow/ChevronDown';
import Edit from '@spectrum-icons/workflow/Edit';
import { shallowEqual, useSelector } from '@xstate/react';
import { useRef, type ComponentRef, type ReactNode } from 'react';
import { ORDER_STATUSES, type OrderStatus } from '../../../contract/order';
import { amountOf, FIELD_NAMES, METHOD_NAMES, STATUS_NAMES } from '../../../contract/order-words';
import { roubles } from '../../../contract/money';
import { dialableOf, spacedPhone } from '../../../contract/phone';
import type { Order } from '../../model/ports/orders';
import { Chip } from '../../ui/Chip';
import { IconButton } from '../../ui/IconButton';
import { marksOf } from './marks.machine';
import type { OrderListRef } from './order-list.machine';
import { deliveryNote } from './order-wording';
import { markText, orderText as text } from './orders.text';
import './order-parts.css';

interface Props {
  order: Order;
}

export interface InList extends Props {
  list: OrderListRef;
}

export const Labels = ({ order }: Props): ReactNode => (
  <>
    {order.isSample && <Chip tone="notice">{text.sample}</Chip>}
    {order.createdBy === 'assistant' && <Chip>{text.byAssistant}</Chip>}
  </>
);

export const Goods = ({ order }: Props): ReactNode => (
  <>
    <ul>
      {order.items.map((item, index) => (
        <li key={index}>
          {item.name} <b className="order__amount">×&nbsp;{amountOf(item)}</b>
        </li>
      ))}
    </ul>
    {order.comment && <p className="order__comment">{order.comment}</p>}
  </>
);

export const PhoneLink = ({ phone }: { phone: string }): ReactNode => (
  <a href={`tel:${phone}`}>{spacedPhone(phone)}</a>
);

/** So that a courier can dial a number in the text, and it is not broken across lines. */
const withPhoneLinks = (text: string): ReactNode[] =>
  text.split(/(\+?\d[\d ()-]{8,18}\d)/).map((part, index) => {
    const phone = dialableOf(part);
    return phone ? <PhoneLink key={index} phone={phone} /> : part;
  });

export function Destination({ order }: Props): ReactNode {
  const { method, address, recipient } = order;
  const place = (method !== 'pickup' && address) || (method && METHOD_NAMES[method]);
  return (
    <>
      {place && <p className="order__place">{place}</p>}
      {recipient && (
        <p>
          {FIELD_NAMES.recipient}: {withPhoneLinks(recipient)}
        </p>
      )}
    </>
  );
}

export const Total = ({ order }: Props): ReactNode => (
  <p className="order__total">
    <strong>{roubles(order.total)}</strong>{' '}
    <span className="order__quiet">{deliveryNote(order)}</span>
  </p>
);

export const EditButton = ({ order, list }: InList): ReactNode => (
  <IconButton
    label={text.edit(order.number)}
    onPress={() => list.getSnapshot().context.form.send({ type: 'form.open', order })}
  >
    <Edit />
  </IconButton>
);

const NEXT: Partial<Record<OrderStatus, keyof typeof markText.steps>> = {
  new: 'confirmed',
  confirmed: 'ready',
  ready: 'done',
};

/** One press takes the order a step on, or marks it paid. The menu has every status. */
export function Marks({ order, list }: InList): ReactNode {
  const marks = useSelector(list, ({ context }) => context.marks);
  const { status, paid } = useSelector(
    marks,
    ({ context }) => marksOf(context, order),
    shallowEqual,
  );
  const setStatus = (status: OrderStatus): void =>
    marks.send({ type: 'mark.set', order, mark: { status } });
  const next = NEXT[status];
  const menuButton = useRef<ComponentRef<typeof ActionButton>>(null);
  function stepTo(status: OrderStatus): void {
    // The last step takes its button away.
    if (!NEXT[status]) menuButton.current?.focus();
    setStatus(status);
  }

  return (
    <div className="order__marks" role="group" aria-label={markText.group(order.number)}>
      <MenuTrigger>
        <ActionButton
          ref={menuButton}
          isQuiet
          aria-label={markText.status(order.number, STATUS_NAMES[status])}
          UNSAFE_className={`order__status order__status--${status}`}
        >
          <span>{STATUS_NAMES[status]}</span>
          <ChevronDown size="XS" />
        </ActionButton>
        <Menu onAction={(key) => setStatus(key as OrderStatus)} disabledKeys={[status]}>
          {ORDER_STATUSES.map((one) => (
            <Item key={one}>{STATUS_NAMES[one]}</Item>
          ))}
        </Menu>
      </MenuTrigger>
      {next && (
        <ActionButton onPress={() => stepTo(next)}>
          <ArrowRight size="XS" />
          <Text>{markText.steps[next]}</Text>
        </ActionButton>
      )}
      <div className="order__paid">
        {' '}
        <Checkbox
          isEmphasized
          isSelected={paid}
          onChange={(paid) => marks.send({ type: 'mark.set', order, mark: { paid } })}
        >
          {FIELD_NAMES.paid}
        </Checkbox>
      </div>
    </div>
  );
}
