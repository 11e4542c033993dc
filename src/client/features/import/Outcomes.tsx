import { Button } from '@adobe/react-spectrum/Button';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { formatCount } from '../../model/plural';
import type { ImportSubject } from '../../model/ports/imports';
import { FormDialog } from '../../ui/FormDialog';
import { FailureNotice } from '../../ui/Notice';
import { importText, resultTexts, subjectTexts, undoText as text } from './import.text';
import type { ImporterRef } from './importer.machine';
import { Step } from './Step';

interface Props {
  importer: ImporterRef;
}

/** The counts that are not zero, each with its label. */
function Counts<Name extends string>(props: {
  labels: Record<Name, string>;
  counts: Partial<Record<NoInfer<Name>, number>> | null;
}): ReactNode {
  const names = (Object.keys(props.labels) as Name[]).filter((name) => props.counts?.[name]);
  return (
    <dl className="import__counts">
      {names.map((name) => (
        <div key={name}>
          <dt>{props.labels[name]}</dt>
          <dd>{formatCount(props.counts?.[name] ?? 0)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Finish({ importer }: Props): ReactNode {
  return (
    <Button variant="accent" autoFocus onPress={() => importer.send({ type: 'import.close' })}>
      {importText.finish}
    </Button>
  );
}

export function Applied({ importer, subject }: Props & { subject: ImportSubject }): ReactNode {
  const { result, last } = useSelector(importer, ({ context }) => context);
  const buttons = (
    <>
      {last && (
        <Button variant="secondary" onPress={() => importer.send({ type: 'undo.request' })}>
          {text.undo}
        </Button>
      )}
      <Finish importer={importer} />
    </>
  );
  return (
    <Step title={subjectTexts[subject].done} buttons={buttons}>
      <Counts labels={resultTexts} counts={result} />
    </Step>
  );
}

export function UndoQuestion({ importer }: Props): ReactNode {
  const snapshot = useSelector(importer, (snapshot) => snapshot);
  const { last, failure } = snapshot.context;
  return (
    <FormDialog
      isAlert
      title={text.title}
      action={{
        label: text.undo,
        isPending: snapshot.matches('undoing'),
        onPress: () => importer.send({ type: 'undo.confirm' }),
      }}
      cancel={{ label: text.keep, onPress: () => importer.send({ type: 'import.back' }) }}
    >
      <p className="import__file">{last && text.last(last)}</p>
      <Counts labels={text.effects} counts={last} />
      <p>{text.edited}</p>
      <FailureNotice title={text.failed} failure={failure} />
    </FormDialog>
  );
}

export function Undone({ importer }: Props): ReactNode {
  const undone = useSelector(importer, ({ context }) => context.undone);
  return (
    <Step title={text.done} buttons={<Finish importer={importer} />}>
      <Counts labels={text.results} counts={undone} />
    </Step>
  );
}
