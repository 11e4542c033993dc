import type { ReactNode } from 'react';
import type { Analytics } from '../../model/analytics';
import { handoffReasonText } from '../../model/handoff.text';
import { formatCount } from '../../model/plural';
import { describeShare, describeWait, analyticsText as text } from './analytics.text';
import { BarChart } from './BarChart';

interface CardProps {
  title: string;
  hint: string;
  children?: ReactNode;
}

export function Card({ title, hint, children }: CardProps): ReactNode {
  return (
    <section className="analytics__card">
      <h3>{title}</h3>
      <p className="analytics__hint">{hint}</p>
      {children}
    </section>
  );
}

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

/** How much the assistant takes off the operator, and what it leaves to them. */
export function AssistantFigures({ figures }: { figures: Analytics }): ReactNode {
  const { activeChats, assistant } = figures;
  if (activeChats === 0) return null;

  return (
    <div className="analytics__assistant">
      <Card title={text.alone} hint={text.aloneHint}>
        <div className="analytics__share">
          <p className="analytics__figure">{describeShare(assistant.answeredAlone, activeChats)}</p>
          <Bar share={assistant.answeredAlone / activeChats} />
          <p className="analytics__hint">{text.aloneOf(assistant.answeredAlone, activeChats)}</p>
        </div>
      </Card>
      <Handoffs handoffs={assistant.handoffs} />
    </div>
  );
}

function Handoffs({ handoffs }: Pick<Analytics['assistant'], 'handoffs'>): ReactNode {
  const total = handoffs.reduce((sum, { count }) => sum + count, 0);
  if (total === 0) return <Card title={text.handoffs} hint={text.noHandoffs} />;

  return (
    <Card title={text.handoffs} hint={text.handoffsHint(total)}>
      <dl className="analytics__reasons">
        {handoffs.map(({ reason, count }) => (
          <div key={reason}>
            <dt>{handoffReasonText[reason]}</dt>
            <dd>
              <Bar share={count / total} />
              {formatCount(count)}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

/** Only repeats the figure beside it, so screen readers skip it. */
function Bar({ share }: { share: number }): ReactNode {
  return (
    <div className="analytics__meter" aria-hidden>
      <div style={{ width: `${share * 100}%` }} />
    </div>
  );
}
