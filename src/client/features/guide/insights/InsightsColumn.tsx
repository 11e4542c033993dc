import ChevronDown from '@spectrum-icons/workflow/ChevronDown';
import { useSelector } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import { Chip } from '../../../ui/Chip';
import { lazyView } from '../../../ui/lazy-view';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { useIsNarrow } from '../../../ui/use-is-narrow';
import type { GuideRef } from '../guide.machine';
import { guideText } from '../guide.text';
import type { InsightsRef } from './insights.machine';
import { insightsText as text } from './insights.text';
import './insights.css';

const Trial = lazyView(async () => (await import('../trial/Trial')).Trial);

interface Props {
  guide: GuideRef;
  insights: InsightsRef;
}

export function InsightsColumn({ guide, insights }: Props): ReactNode {
  const { trial, found } = useSelector(insights, ({ context }) => context);

  return (
    <aside className="insights" aria-label={text.label}>
      <Section title={text.trial}>
        <Suspense>{trial && <Trial guide={guide} loader={trial} />}</Suspense>
      </Section>
      <Section title={text.unanswered} count={found?.unanswered.length}>
        <UnansweredList guide={guide} insights={insights} />
      </Section>
    </aside>
  );
}

/** Open beside the tabs, and folded where it has to stand above them. */
function Section(props: { title: string; count?: number; children: ReactNode }): ReactNode {
  const { title, count, children } = props;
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

function UnansweredList({ guide, insights }: Props): ReactNode {
  const dialog = useSelector(guide, ({ context }) => context.exampleDialog);
  const snapshot = useSelector(insights, (snapshot) => snapshot);
  const groups = snapshot.context.found?.unanswered;

  if (snapshot.matches({ shown: 'failed' })) {
    const retry = (
      <TextButton onPress={() => insights.send({ type: 'insights.retry' })}>
        {guideText.retry}
      </TextButton>
    );
    return (
      <Notice tone="negative" actions={retry}>
        {text.loadFailed}
      </Notice>
    );
  }
  if (!groups?.length)
    return <p className="insights__hint">{groups ? text.noUnanswered : text.loading}</p>;
  return (
    <ul className="unanswered">
      {groups.map(({ id, question, variants, count }) => (
        <li key={id}>
          <p className="unanswered__question">
            <span>{question}</span>
            <Chip>{text.times(count)}</Chip>
          </p>
          {variants.length > 0 && (
            <p className="insights__hint unanswered__variants">{text.variants(variants)}</p>
          )}
          <p className="unanswered__actions">
            <TextButton
              aria-label={`${text.answer}: ${question}`}
              onPress={() =>
                dialog.send({ type: 'example.add', fields: { category: 'faq', query: question } })
              }
            >
              {text.answer}
            </TextButton>
            <TextButton
              aria-label={`${text.dismiss}: ${question}`}
              onPress={() => insights.send({ type: 'question.dismiss', id })}
            >
              {text.dismiss}
            </TextButton>
          </p>
        </li>
      ))}
    </ul>
  );
}
