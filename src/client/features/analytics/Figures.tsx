import type { ReactNode } from 'react';
import type { WaitFigures } from '../../../contract/analytics';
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

/** What an owner plans shifts by: when customers write. */
export function Workload({ hours }: Pick<Analytics, 'hours'>): ReactNode {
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
    <Card title={text.load} hint={text.loadHint(peak.hour)}>
      <BarChart title={text.load} bars={bars} tickEvery={4} />
    </Card>
  );
}

/** Those who wait now stand beside the finished waits, which alone could make a bad day look good. */
export function ReplyTimes({ figures }: { figures: Analytics }): ReactNode {
  const { people, assistant, hasHours, outsideHours } = figures.replyTime;
  return (
    <div className="analytics__row">
      <WaitingNow {...figures.waiting} />
      <Waits title={text.peopleWait} {...people}>
        <p className="analytics__hint analytics__note">
          {hasHours ? text.withinHours : text.noHours}{' '}
          {outsideHours > 0 && text.outsideHours(outsideHours)}
        </p>
      </Waits>
      <Waits title={text.assistantWait} {...assistant} />
    </div>
  );
}

function WaitingNow({ count, medianSeconds, longestSeconds }: Analytics['waiting']): ReactNode {
  if (medianSeconds === null || longestSeconds === null)
    return <Card title={text.waitingNow} hint={text.nobodyWaits} />;

  const soFar = (seconds: number): string => (seconds < 60 ? text.justNow : describeWait(seconds));
  return (
    <Card title={text.waitingNow} hint={text.waitingHint}>
      <dl className="analytics__waits">
        <Figure name={text.customers} value={formatCount(count)} />
        <Figure
          name={text.longest}
          value={soFar(longestSeconds)}
          hint={count > 2 && medianSeconds >= 60 && text.halfWait(describeWait(medianSeconds))}
        />
      </dl>
    </Card>
  );
}

function Waits(props: WaitFigures & Omit<CardProps, 'hint'>): ReactNode {
  const { title, count, medianSeconds, p90Seconds, children } = props;
  return (
    <Card title={title} hint={count > 0 ? text.waitHint(count) : text.noWaits}>
      {medianSeconds !== null && p90Seconds !== null && (
        <dl className="analytics__waits">
          <Figure name={text.median} value={describeWait(medianSeconds)} hint={text.medianHint} />
          <Figure name={text.p90} value={describeWait(p90Seconds)} hint={text.p90Hint} />
        </dl>
      )}
      {children}
    </Card>
  );
}

/** One entry of a `dl`. */
export function Figure(props: { name: string; value: string; hint?: string | false }): ReactNode {
  return (
    <div>
      <dt>{props.name}</dt>
      <dd className="analytics__figure">{props.value}</dd>
      {props.hint && <dd className="analytics__hint">{props.hint}</dd>}
    </div>
  );
}

/** How much the assistant takes off the operator, and what it leaves to them. */
export function AssistantFigures({ figures }: { figures: Analytics }): ReactNode {
  const { activeChats, assistant } = figures;
  if (activeChats === 0) return null;

  return (
    <div className="analytics__row analytics__assistant">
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
