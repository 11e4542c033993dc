import type { ReactNode } from 'react';
import type { Analytics } from '../../model/analytics';
import { handoffReasonText } from '../../model/handoff.text';
import { formatCount } from '../../model/plural';
import { describeShare, analyticsText as text } from './analytics.text';
import { Card } from './Card';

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
