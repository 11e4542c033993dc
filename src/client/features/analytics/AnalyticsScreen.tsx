import { Slider } from '@adobe/react-spectrum/Slider';
import GraphBarVertical from '@spectrum-icons/workflow/GraphBarVertical';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { PERIOD, type Overview } from '../../model/analytics';
import type { Failure } from '../../model/failure';
import { explainFailure } from '../../model/failure.text';
import { formatCount } from '../../model/plural';
import { Busy } from '../../ui/Busy';
import { Chip } from '../../ui/Chip';
import { LoadFailed } from '../../ui/LoadFailed';
import { FailureNotice } from '../../ui/Notice';
import { PageLayout } from '../../ui/PageLayout';
import { Placeholder } from '../../ui/Placeholder';
import { TextButton } from '../../ui/TextButton';
import type { AnalyticsRef } from './analytics.machine';
import { analyticsText as text } from './analytics.text';
import { BarChart } from './BarChart';
import { AssistantFigures, Card, ReplyTimes, Workload } from './Figures';
import { Operators, Sales } from './Sales';
import './analytics.css';

/** The specification's fixed figures, for when no server counts real ones. */
const SAMPLE_OVERVIEW: Overview = {
  totalChats: 124,
  activeChats: 32,
  messagesToday: 78,
  weekdays: [
    { name: 'Пн', chats: 4 },
    { name: 'Вт', chats: 7 },
    { name: 'Ср', chats: 5 },
    { name: 'Чт', chats: 8 },
    { name: 'Пт', chats: 12 },
    { name: 'Сб', chats: 3 },
    { name: 'Вс', chats: 2 },
  ],
};

interface Props {
  analytics: AnalyticsRef;
  /** What to do about having no chats. */
  noChats: ReactNode;
}

export function AnalyticsScreen({ analytics, noChats }: Props): ReactNode {
  const { days, figures, failure } = useSelector(analytics, ({ context }) => context);
  const isSample = useSelector(analytics, (snapshot) => snapshot.matches('sample'));

  const overview = isSample ? SAMPLE_OVERVIEW : figures;
  const isOutdated = figures !== null && figures.days !== days;
  const retry = (): void => analytics.send({ type: 'analytics.refresh' });

  return (
    <PageLayout title={text.title}>
      <div className="analytics">
        <div className="analytics__header">
          <h2>{text.heading}</h2>
          {isSample && <Chip tone="notice">{text.sample}</Chip>}
          {figures?.hasSamples && <Chip tone="notice">{text.withSamples}</Chip>}
        </div>
        <Card
          title={text.activity}
          hint={days === 1 && !isSample ? text.activityToday : text.activityHint(days)}
        >
          <div className="analytics__activity" aria-busy={isOutdated}>
            <Activity overview={overview} failure={failure} noChats={noChats} onRetry={retry} />
          </div>
          <Slider
            label={text.period(days)}
            showValueLabel={false}
            isFilled
            width="100%"
            minValue={PERIOD.min}
            maxValue={PERIOD.max}
            value={days}
            onChange={(days) => analytics.send({ type: 'period.change', days })}
          />
        </Card>
        {figures && (
          <FailureNotice
            title={text.refreshFailed}
            failure={failure}
            actions={<TextButton onPress={retry}>{text.retry}</TextButton>}
          />
        )}
        <div className="analytics__figures" aria-busy={isOutdated}>
          <Totals overview={overview} />
          {figures && (
            <>
              <Sales orders={figures.orders} />
              <ReplyTimes figures={figures} />
              <Operators operators={figures.operators} />
              <Workload hours={figures.hours} />
              <AssistantFigures figures={figures} />
            </>
          )}
        </div>
      </div>
    </PageLayout>
  );
}

interface ActivityProps extends Pick<Props, 'noChats'> {
  overview: Overview | null;
  failure: Failure | null;
  onRetry: () => void;
}

/** Chats by weekday, or what stands in for them while loading, after a failure, or when none. */
function Activity({ overview, failure, noChats, onRetry }: ActivityProps): ReactNode {
  if (!overview) {
    if (!failure) return <Busy label={text.loading} />;
    return (
      <LoadFailed
        level={3}
        title={text.loadFailed}
        hint={explainFailure(failure)}
        onRetry={onRetry}
      />
    );
  }
  if (overview.activeChats === 0) {
    return (
      <Placeholder icon={<GraphBarVertical />} level={3} title={text.empty} hint={text.emptyHint}>
        {noChats}
      </Placeholder>
    );
  }
  const bars = overview.weekdays.map(({ name, chats }) => ({
    tick: name,
    name,
    count: chats,
    amount: text.chats(chats),
  }));
  return <BarChart title={text.activity} bars={bars} />;
}

const TOTALS = ['totalChats', 'activeChats', 'messagesToday'] as const;

function Totals({ overview }: { overview: Overview | null }): ReactNode {
  return (
    <dl className="analytics__totals">
      {TOTALS.map((total) => (
        <div key={total} className="analytics__card">
          <dt>{text[total]}</dt>
          <dd className="analytics__figure">{overview ? formatCount(overview[total]) : '—'}</dd>
        </div>
      ))}
    </dl>
  );
}
