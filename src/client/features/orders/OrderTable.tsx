import Chat from '@spectrum-icons/workflow/Chat';
import { useSelector } from '@xstate/react';
import { memo, useEffect, useRef, type FocusEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import { FIELD_NAMES } from '../../../contract/order-words';
import type { Order } from '../../model/ports/orders';
import { chatUrl } from '../../model/route';
import type { OrderListRef } from './order-list.machine';
import { briefDay, hoursOf } from './order-wording';
import {
  Destination,
  EditButton,
  Goods,
  Labels,
  Marks,
  PhoneLink,
  Total,
  type InList,
} from './OrderParts';
import { ordersText, orderText as text } from './orders.text';
import { isOneDay } from './views';

/**
 * A mark can take an order out of the list, and the focus with it. The row that takes its place
 * gets the focus, or else the list's own button.
 */
function useFocusAfterRow(
  orders: readonly Order[],
): (event: FocusEvent<HTMLTableSectionElement>) => void {
  const focused = useRef<{ body: HTMLTableSectionElement; row: Element; index: number }>(null);
  useEffect(
    () => () => {
      if (!focused.current || focused.current.row.isConnected) return;
      const { body, index } = focused.current;
      focused.current = null;
      if (document.activeElement !== document.body) return;
      const heir = body.isConnected
        ? body.rows[Math.min(index, body.rows.length - 1)]?.querySelector('button')
        : document.querySelector<HTMLElement>('.orders__views [aria-pressed=true]');
      heir?.focus({ preventScroll: true });
    },
    [orders],
  );
  return ({ currentTarget: body, target }) => {
    const row = target.closest('tr');
    if (row) focused.current = { body, row, index: row.sectionRowIndex };
  };
}

/** On paper the same table is the courier's sheet. */
export function OrderTable(props: { list: OrderListRef; orders: readonly Order[] }): ReactNode {
  const { list, orders } = props;
  const hasDays = useSelector(list, ({ context }) => !isOneDay(context.filter));
  const today = useSelector(list, ({ context }) => context.overview?.today);
  const noteFocus = useFocusAfterRow(orders);
  return (
    <table className="orders__table">
      <thead>
        <tr>
          {Object.entries({ ...ordersText.columns, marks: FIELD_NAMES.status }).map(
            ([name, title]) => (
              <th key={name} scope="col" className={`orders__${name}`}>
                {title}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody onFocus={noteFocus}>
        {orders.map((order) => (
          <Row key={order.id} list={list} order={order} hasDay={hasDays} today={today} />
        ))}
      </tbody>
    </table>
  );
}

const Row = memo(function Row(props: InList & { hasDay: boolean; today?: string }): ReactNode {
  const { order, list, hasDay, today } = props;
  const { number, day, name, phone, chatId } = order;
  return (
    <tr data-status={order.status}>
      <td className="orders__when">
        <div>
          {hasDay && <strong>{day ? briefDay(day, today) : text.noDay}</strong>}
          <strong>{hoursOf(order) || (!hasDay && text.noTime)}</strong>
          <span className="order__quiet">{text.number(number)}</span>
          <Labels order={order} />
        </div>
      </td>
      <td className="orders__items">
        <Goods order={order} />
      </td>
      <td className="orders__customer">
        <Destination order={order} />
        <p>
          {name} {phone && <PhoneLink phone={phone} />}
        </p>
        {order.isErased && !name && !phone && <p className="order__quiet">{text.erased}</p>}
      </td>
      <td className="orders__total" data-print={order.paid ? text.paid : text.toPay}>
        <Total order={order} />
      </td>
      <td className="orders__marks">
        <div>
          <Marks order={order} list={list} />
          <div className="orders__links">
            {chatId && (
              <Link
                href={chatUrl(chatId)}
                className="orders__chat focusable"
                aria-label={text.chat(number)}
                title={text.chat(number)}
              >
                <Chat size="S" />
              </Link>
            )}
            <EditButton order={order} list={list} />
          </div>
        </div>
      </td>
    </tr>
  );
});
