import ChevronDown from '@spectrum-icons/workflow/ChevronDown';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { Conflict } from '../../../model/ports/guide';
import { Chip } from '../../../ui/Chip';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { useIsNarrow } from '../../../ui/use-is-narrow';
import { useCited } from '../citations/Citations';
import type { GuideRef } from '../guide.machine';
import { guideText } from '../guide.text';
import type { InsightsRef } from './insights.machine';
import { insightsText as text } from './insights.text';
import { PreviewForm } from './PreviewForm';
import './insights.css';

interface Props {
  guide: GuideRef;
  insights: InsightsRef;
}

export function InsightsColumn({ guide, insights }: Props): ReactNode {
  const { preview, found } = useSelector(insights, ({ context }) => context);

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

const MAX_CONFLICTS = 3;

export function Conflicts({ guide, insights }: Props): ReactNode {
  const conflicts = useSelector(insights, ({ context }) => context.found?.conflicts);
  if (!conflicts?.length) return null;
  return (
    <div className="conflicts">
      {conflicts.slice(0, MAX_CONFLICTS).map((conflict) => (
        <ConflictNotice
          key={[conflict.kind, ...conflict.entries.map(({ id }) => id)].join()}
          guide={guide}
          conflict={conflict}
        />
      ))}
      {conflicts.length > MAX_CONFLICTS && (
        <p className="insights__hint">{text.moreConflicts(conflicts.length - MAX_CONFLICTS)}</p>
      )}
    </div>
  );
}

function ConflictNotice({ guide, conflict }: { guide: GuideRef; conflict: Conflict }): ReactNode {
  const { kind, entries } = conflict;
  const ids = entries.map(({ id }) => id);
  const cited = useCited(guide, ids, 'page');
  return (
    <Notice tone="warning" title={text.conflict[kind]}>
      {text.conflictHint}
      {cited.map(({ id, title, edit }) => (
        <span key={id} className="conflicts__side">
          <TextButton aria-label={text.editEntry(title)} onPress={edit}>
            {title}
          </TextButton>
          {` — ${entries.find((entry) => entry.id === id)?.statement}`}
        </span>
      ))}
    </Notice>
  );
}
