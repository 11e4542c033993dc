import { Button } from '@adobe/react-spectrum/Button';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import type { FormEvent, ReactNode } from 'react';
import { handoffReasonText } from '../../../model/handoff.text';
import type { Preview } from '../../../model/ports/guide';
import { Chip } from '../../../ui/Chip';
import { FailureNotice } from '../../../ui/Notice';
import type { GuideRef } from '../guide.machine';
import { Sources } from '../citations/Citations';
import { insightsText as text } from './insights.text';
import type { PreviewRef } from './preview.machine';

const MAX_CANDIDATES = 3;

export function PreviewForm({
  guide,
  preview,
}: {
  guide: GuideRef;
  preview: PreviewRef;
}): ReactNode {
  const snapshot = useSelector(preview, (snapshot) => snapshot);
  const { question, failure, preview: verdict } = snapshot.context;

  function ask(event: FormEvent): void {
    event.preventDefault();
    preview.send({ type: 'question.ask' });
  }

  return (
    <>
      <form className="insights__form" onSubmit={ask}>
        <TextField
          label={text.question}
          placeholder={text.questionPlaceholder}
          description={text.previewHint}
          width="100%"
          value={question}
          onChange={(question) => preview.send({ type: 'question.change', question })}
        />
        <Button
          type="submit"
          variant="secondary"
          isPending={snapshot.matches('asking')}
          isDisabled={!snapshot.can({ type: 'question.ask' })}
        >
          {text.ask}
        </Button>
      </form>
      <div role="status">{verdict && <Verdict guide={guide} verdict={verdict} />}</div>
      <FailureNotice title={text.previewFailed} failure={failure} />
    </>
  );
}

function Verdict({ guide, verdict }: { guide: GuideRef; verdict: Preview }): ReactNode {
  const isAnswer = verdict.decision === 'answer';
  return (
    <div className={`verdict verdict--${verdict.decision}`}>
      <strong>{isAnswer ? text.answers : text.handsOff}</strong>
      {verdict.reason && <Chip>{handoffReasonText[verdict.reason]}</Chip>}
      {isAnswer && <p className="entry__text">{verdict.text}</p>}
      <p className="verdict__why">{verdict.explanation}</p>
      {isAnswer ? (
        <Sources guide={guide} ids={verdict.sources} place="page" />
      ) : (
        <Sources
          guide={guide}
          ids={verdict.candidates.slice(0, MAX_CANDIDATES)}
          place="page"
          label={text.closest}
        />
      )}
    </div>
  );
}
