import { Slider } from '@adobe/react-spectrum/Slider';
import { useSelector } from '@xstate/react';
import { useLayoutEffect, type ReactNode } from 'react';
import { PERIOD } from '../../model/analytics';
import { explainFailure } from '../../model/failure.text';
import { Chip } from '../../ui/Chip';
import { Notice } from '../../ui/Notice';
import { PageLayout } from '../../ui/PageLayout';
import { TextButton } from '../../ui/TextButton';
import { Activity } from './Activity';
import type { AnalyticsRef } from './analytics.machine';
import { analyticsText as text } from './analytics.text';
import { AssistantFigures } from './AssistantFigures';
import { Card } from './Card';
import { SAMPLE_OVERVIEW } from './sample-overview';
import { Totals } from './Totals';
import { Workload } from './Workload';
import './analytics.css';

export function AnalyticsScreen({ analytics }: { analytics: AnalyticsRef }): ReactNode {
  const { days, figures, failure } = useSelector(analytics, ({ context }) => context);
  const isSample = useSelector(analytics, (snapshot) => snapshot.matches('sample'));
  useLayoutEffect(() => {
    analytics.send({ type: 'analytics.show' });
    return () => analytics.send({ type: 'analytics.hide' });
  }, [analytics]);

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
        <Card title={text.activity} hint={text.activityHint(days)}>
          <div className="analytics__activity" aria-busy={isOutdated}>
            <Activity overview={overview} failure={failure} onRetry={retry} />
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
        {figures && failure && (
          <Notice
            tone="negative"
            title={text.refreshFailed}
            actions={<TextButton onPress={retry}>{text.retry}</TextButton>}
          >
            {explainFailure(failure)}
          </Notice>
        )}
        <div aria-busy={isOutdated}>
          <Totals overview={overview} />
          {figures && <Workload figures={figures} />}
          {figures && <AssistantFigures figures={figures} />}
        </div>
      </div>
    </PageLayout>
  );
}
