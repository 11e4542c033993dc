import type { ReactNode } from 'react';
import type { Analytics } from '../../model/analytics';
import { channelText } from '../../model/channel.text';
import { roubles } from '../../../contract/money';
import { formatCount } from '../../model/plural';
import { describeShare, describeWait, analyticsText as text } from './analytics.text';
import { BarChart } from './BarChart';
import { Card, Figure } from './Figures';

/** As many dates as fit under a chart on a phone. */
const MAX_TICKS = 5;

const nameDay = (day: string, month: 'long' | '2-digit'): string =>
  new Date(day).toLocaleDateString('ru', { day: 'numeric', month, timeZone: 'UTC' });

export function Sales({ orders }: Pick<Analytics, 'orders'>): ReactNode {
  const { count, revenue, assistant, cancelled, samples, days, channels } = orders;
  const leftOut = (cancelled.count > 0 || samples > 0) && (
    <p className="analytics__hint analytics__note">
      {cancelled.count > 0 && text.cancelled(cancelled.count, roubles(cancelled.revenue))}{' '}
      {samples > 0 && text.sampleOrders(samples)}
    </p>
  );
  if (count === 0) {
    return (
      <Card title={text.orders} hint={text.noOrders}>
        {leftOut}
      </Card>
    );
  }

  const bars = days.map(({ day, count, revenue }) => ({
    tick: nameDay(day, '2-digit'),
    name: nameDay(day, 'long'),
    count: revenue,
    amount: text.takings(count, roubles(revenue)),
  }));
  return (
    <>
      <Card title={text.orders} hint={text.ordersHint}>
        <dl className="analytics__waits analytics__sales">
          <Figure name={text.revenue} value={roubles(revenue)} />
          <Figure name={text.orderCount} value={formatCount(count)} />
          <Figure
            name={text.byAssistant}
            value={describeShare(assistant.count, count)}
            hint={text.takings(assistant.count, roubles(assistant.revenue))}
          />
        </dl>
        <BarChart
          title={text.revenueByDay}
          bars={bars}
          tickEvery={Math.ceil(days.length / MAX_TICKS)}
        />
        {leftOut}
      </Card>
      <Table
        title={text.channels}
        hint={text.channelsHint}
        columns={[text.channel, text.orders, text.revenue, text.byAssistant]}
        rows={channels.map(({ channel, count, revenue, assistant }) => [
          channel === null ? text.noChannel : channelText(channel).name,
          formatCount(count),
          roubles(revenue),
          describeShare(assistant.count, count),
        ])}
      />
    </>
  );
}

export function Operators({ operators }: Pick<Analytics, 'operators'>): ReactNode {
  if (operators.length === 0) return null;
  return (
    <Table
      title={text.operators}
      hint={text.operatorsHint}
      columns={[
        text.operator,
        text.operatorChats,
        text.operatorReplies,
        text.operatorWait,
        text.orders,
        text.revenue,
      ]}
      rows={operators.map(({ name, isRemoved, chats, replies, replyTime, orders }) => [
        name === null ? text.noAccount : isRemoved ? text.removed(name) : name,
        formatCount(chats),
        formatCount(replies),
        replyTime.medianSeconds === null ? '—' : describeWait(replyTime.medianSeconds),
        formatCount(orders.count),
        roubles(orders.revenue),
      ])}
    />
  );
}

interface TableProps {
  title: string;
  hint: string;
  columns: string[];
  /** The first cell names the row. */
  rows: string[][];
}

function Table({ title, hint, columns, rows }: TableProps): ReactNode {
  return (
    <Card title={title} hint={hint}>
      <table className="analytics__table" aria-label={title}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, index) => (
                <td key={index} data-column={columns[index + 1]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
