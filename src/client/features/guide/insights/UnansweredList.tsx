import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Chip } from '../../../ui/Chip';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { GuideRef } from '../guide.machine';
import { guideText } from '../guide.text';
import type { InsightsRef } from './insights.machine';
import { insightsText as text } from './insights.text';

export function UnansweredList({
  guide,
  insights,
}: {
  guide: GuideRef;
  insights: InsightsRef;
}): ReactNode {
  const examples = useSelector(guide, ({ context }) => context.examples);
  const dialog = useSelector(examples, ({ context }) => context.exampleDialog);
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
