import type { ReactNode } from 'react';
import type { Analytics } from '../../model/analytics';
import { describeWait, analyticsText as text } from './analytics.text';
import { BarChart } from './BarChart';
import { Card } from './Card';

/** What an owner plans shifts by: when customers write, and how long they wait. */
export function Workload({ figures: { hours, firstReply } }: { figures: Analytics }): ReactNode {
  const most = Math.max(...hours.map(({ messages }) => messages));
  const peak = hours.find(({ messages }) => messages === most);
  if (!peak || most === 0) return null;

  const bars = hours.map(({ hour, messages }) => ({
    tick: `${hour}:00`,
    name: text.hourSpan(hour),
    count: messages,
    amount: text.messages(messages),
  }));
  return (
    <div className="analytics__workload">
      <Card title={text.load} hint={text.loadHint(peak.hour)}>
        <BarChart title={text.load} bars={bars} tickEvery={4} />
      </Card>
      <Waits {...firstReply} />
    </div>
  );
}

function Waits({ count, medianSeconds, p90Seconds }: Analytics['firstReply']): ReactNode {
  if (medianSeconds === null || p90Seconds === null)
    return <Card title={text.wait} hint={text.noWaits} />;

  const waits = [
    { name: text.median, hint: text.medianHint, seconds: medianSeconds },
    { name: text.p90, hint: text.p90Hint, seconds: p90Seconds },
  ];
  return (
    <Card title={text.wait} hint={text.waitHint(count)}>
      <dl className="analytics__waits">
        {waits.map(({ name, hint, seconds }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd className="analytics__figure">{describeWait(seconds)}</dd>
            <dd className="analytics__hint">{hint}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
