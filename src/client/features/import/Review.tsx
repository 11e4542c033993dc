import { Button } from '@adobe/react-spectrum/Button';
import { ToggleButton } from '@adobe/react-spectrum/ToggleButton';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { formatCount } from '../../model/plural';
import type { ImportSubject } from '../../model/ports/imports';
import { Busy } from '../../ui/Busy';
import { FailureNotice, Notice } from '../../ui/Notice';
import { ChoiceFields, MissingChoices } from './ChoiceFields';
import { changesAnything, listsOf } from './choices';
import {
  applyAndDelete,
  importText,
  listTexts,
  reviewText as text,
  subjectTexts,
} from './import.text';
import { questionOf, type ReviewRef } from './review.machine';
import { Rows } from './Rows';
import { Progress, Step } from './Step';

interface Props {
  review: ReviewRef;
  subject: ImportSubject;
}

export function Review({ review, subject }: Props): ReactNode {
  const snapshot = useSelector(review, (snapshot) => snapshot);
  const { preview, doubt, list, progress, failure, isUnsure } = snapshot.context;
  const question = questionOf(snapshot.context);
  const { rows } = snapshot.children;
  const { title } = subjectTexts[subject];

  if (snapshot.matches('applying')) {
    return (
      <Step key="applying" title={title}>
        <Progress
          label={importText.applying}
          share={progress?.total ? progress.done / progress.total : null}
        />
      </Step>
    );
  }
  return (
    <Step isWide title={title} buttons={<Buttons review={review} />}>
      <p className="import__file">{preview.fileName}</p>
      {failure && (
        <div ref={scrollTo}>
          {isUnsure ? (
            <Notice tone="negative" title={text.unsure}>
              {text.unsureHint}
            </Notice>
          ) : (
            <FailureNotice title={importText.refused} failure={failure} />
          )}
        </div>
      )}
      {question && (
        <Notice tone="warning" title={text.question}>
          {question} {doubt && text.suggestion}
        </Notice>
      )}
      {preview.notes.length > 0 && <Notice tone="info">{preview.notes.join(' ')}</Notice>}
      {!question && !changesAnything(preview) && <Notice tone="info">{text.unchanged}</Notice>}
      <div className="import__panes">
        <ChoiceFields review={review} subject={subject} />
        <section aria-label={text.lists} className="import__lists">
          <MissingChoices review={review} />
          <div className="import__tabs">
            {listsOf(preview).map((name) => (
              <ToggleButton
                key={name}
                isEmphasized
                isSelected={name === list}
                onChange={() => review.send({ type: 'list.select', list: name })}
              >
                {`${listTexts[name]}: ${formatCount(preview.counts[name] ?? 0)}`}
              </ToggleButton>
            ))}
          </div>
          {rows ? (
            <Rows
              rows={rows}
              total={preview.counts[list] ?? 0}
              hasParagraphs={preview.fileName.endsWith('.docx')}
              hasSheets={preview.choices.tables.length > 1}
            />
          ) : (
            <Busy label={text.updating} />
          )}
        </section>
      </div>
    </Step>
  );
}

const scrollTo = (element: HTMLElement | null): void =>
  element?.scrollIntoView({ block: 'nearest' });

function Buttons({ review }: Pick<Props, 'review'>): ReactNode {
  const snapshot = useSelector(review, (snapshot) => snapshot);
  const { choices, preview } = snapshot.context;
  const question = questionOf(snapshot.context);
  const type = question ? 'choices.confirm' : 'import.apply';
  const deleted = !question && choices.missing === 'delete' && preview.counts.missing;
  return (
    <>
      <Button variant="secondary" onPress={() => review.send({ type: 'review.leave' })}>
        {text.back}
      </Button>
      <Button
        variant={deleted ? 'negative' : 'accent'}
        style="fill"
        isPending={snapshot.matches({ reviewing: 'updating' })}
        isDisabled={snapshot.matches({ reviewing: 'shown' }) && !snapshot.can({ type })}
        onPress={() => review.send({ type })}
      >
        {question ? text.confirm : deleted ? applyAndDelete(deleted) : text.apply}
      </Button>
    </>
  );
}
