import ChevronDown from '@spectrum-icons/workflow/ChevronDown';
import { useSelector } from '@xstate/react';
import { useEffect, type ReactNode } from 'react';
import { useIsNarrow } from '../../../ui/use-is-narrow';
import type { GuideRef } from '../guide.machine';
import type { InsightsRef } from './insights.machine';
import { insightsText as text } from './insights.text';
import { PreviewForm } from './PreviewForm';
import { UnansweredList } from './UnansweredList';
import './insights.css';

interface Props {
  guide: GuideRef;
  insights: InsightsRef;
}

export function InsightsColumn({ guide, insights }: Props): ReactNode {
  const { preview, found } = useSelector(insights, ({ context }) => context);
  useEffect(() => {
    insights.send({ type: 'insights.show' });
    return () => insights.send({ type: 'insights.hide' });
  }, [insights]);

  return (
    <aside className="insights" aria-label={text.label}>
      <Section title={text.preview}>
        <PreviewForm guide={guide} preview={preview} />
      </Section>
      <Section title={text.unanswered} count={found?.unanswered.length}>
        <UnansweredList guide={guide} insights={insights} />
      </Section>
    </aside>
  );
}

/** Open beside the tabs, and folded where it has to stand above them. */
function Section({
  title,
  count,
  children,
}: {
  title: string;
  count?: number;
  children: ReactNode;
}): ReactNode {
  return (
    <details className="insights__section" open={!useIsNarrow()}>
      <summary className="focusable">
        <h2>{title}</h2>
        {Boolean(count) && <span className="insights__count">{count}</span>}
        <ChevronDown size="S" />
      </summary>
      <div className="insights__body">{children}</div>
    </details>
  );
}
