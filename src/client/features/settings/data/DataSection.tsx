import { Button } from '@adobe/react-spectrum/Button';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { DataFacts } from '../../../model/ports/data';
import { sizeText } from '../../../../browser/size.text';
import { Busy } from '../../../ui/Busy';
import { FailureNotice, Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { Card, Facts } from '../Card';
import type { SectionProps } from '../section';
import { timeText } from '../settings.text';
import type { DataRef } from './data.machine';
import { dataText as text } from './data.text';

export function DataSection({ settings, shop, isOwner }: SectionProps): ReactNode {
  const data = useSelector(settings, ({ context }) => context.data);
  const { facts, failure } = useSelector(data, ({ context }) => context);
  if (!isOwner) return <Notice tone="info">{text.ownersOnly}</Notice>;
  if (!facts && !failure) return <Busy label={text.loading} />;
  const retry = (
    <TextButton onPress={() => data.send({ type: 'section.read' })}>{text.retry}</TextButton>
  );
  return (
    <>
      <FailureNotice title={text.failed} failure={failure} actions={retry} />
      {facts && (
        <>
          <Card title={text.disk}>
            <Facts
              rows={(['database', 'files', 'backups', 'free'] as const).map((part) => [
                text[part],
                sizeText(facts.bytes[part]),
              ])}
            />
          </Card>
          <DailyBackup {...facts.dailyBackup} timezone={shop.timezone} />
        </>
      )}
      <Download data={data} />
    </>
  );
}

type DailyProps = DataFacts['dailyBackup'] & { timezone: string };

function DailyBackup({ enabled, last, failure, timezone }: DailyProps): ReactNode {
  return (
    <Card title={text.daily} hint={enabled ? text.dailyHint : text.dailyOff}>
      {failure && (
        <Notice tone="warning" title={text.dailyFailed(timeText(failure.at, timezone))}>
          {failure.cause}
        </Notice>
      )}
      {last ? (
        <Facts
          rows={[
            [text.last, timeText(last.at, timezone)],
            [text.size, sizeText(last.bytes)],
          ]}
        />
      ) : (
        <p>{text.noneYet}</p>
      )}
    </Card>
  );
}

function Download({ data }: { data: DataRef }): ReactNode {
  const failure = useSelector(data, ({ context }) => context.backupFailure);
  const isPreparing = useSelector(data, (snapshot) => snapshot.hasTag('preparing'));
  const isSaved = useSelector(data, (snapshot) => snapshot.matches({ backup: 'saved' }));
  return (
    <Card title={text.download} hint={text.downloadHint}>
      <Button
        variant="accent"
        alignSelf="start"
        isPending={isPreparing}
        onPress={() => data.send({ type: 'backup.download' })}
      >
        {text.downloadButton}
      </Button>
      {isPreparing && <Notice tone="info">{text.preparing}</Notice>}
      {isSaved && <Notice tone="info">{text.handedOver}</Notice>}
      <FailureNotice title={text.backupFailed} failure={failure} />
    </Card>
  );
}
