import { Button } from '@adobe/react-spectrum/Button';
import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { DropZone } from '@adobe/react-spectrum/DropZone';
import { FileTrigger } from '@adobe/react-spectrum/FileTrigger';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import UploadToCloudOutline from '@spectrum-icons/workflow/UploadToCloudOutline';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { ImportSubject } from '../../model/ports/imports';
import { FailureNotice } from '../../ui/Notice';
import { Placeholder } from '../../ui/Placeholder';
import { TextButton } from '../../ui/TextButton';
import type { ImportLoaderRef } from './import-loader.machine';
import { importText as text, subjectTexts, undoText } from './import.text';
import type { ImporterRef } from './importer.machine';
import { Applied, UndoQuestion, Undone } from './Outcomes';
import { Review } from './Review';
import { Progress, Step } from './Step';

interface Props {
  loader: ImportLoaderRef;
  importer: ImporterRef;
  subject: ImportSubject;
}

export function ImportDialog({ loader }: Pick<Props, 'loader'>): ReactNode {
  const { importer, subject } = useSelector(loader, ({ context }) => context);
  return (
    <DialogContainer onDismiss={() => importer?.send({ type: 'import.close' })}>
      {importer && <CurrentStep {...{ loader, importer, subject }} />}
    </DialogContainer>
  );
}

function CurrentStep(props: Props): ReactNode {
  const { importer, subject } = props;
  const snapshot = useSelector(importer, (snapshot) => snapshot);
  const { review } = snapshot.children;
  if (review) return <Review review={review} subject={subject} />;
  if (snapshot.matches({ resting: 'choosing' })) return <Source {...props} />;
  if (snapshot.matches('uploading')) return <Uploading {...props} />;
  if (snapshot.matches({ resting: 'applied' })) return <Applied {...props} />;
  if (snapshot.matches('undone')) return <Undone importer={importer} />;
  return <UndoQuestion importer={importer} />;
}

function Source({ loader, importer, subject }: Props): ReactNode {
  const snapshot = useSelector(importer, (snapshot) => snapshot);
  const { pasted, last, failure } = snapshot.context;
  const words = subjectTexts[subject];
  const choose = (file: Blob | undefined): void =>
    file && importer.send({ type: 'file.choose', file });
  const spreadsheet = `${subject}/template` as const;

  const buttons = (
    <>
      <Button variant="secondary" onPress={() => importer.send({ type: 'import.close' })}>
        {text.close}
      </Button>
      <Button
        variant="accent"
        isDisabled={!snapshot.can({ type: 'text.submit' })}
        onPress={() => importer.send({ type: 'text.submit' })}
      >
        {text.next}
      </Button>
    </>
  );
  return (
    <Step title={words.title} buttons={buttons}>
      <FailureNotice title={text.refused} failure={failure} />
      <DropZone
        aria-label={words.drop}
        UNSAFE_className="import__drop"
        onDrop={async ({ items }) =>
          choose(await items.find((item) => item.kind === 'file')?.getFile())
        }
      >
        <Placeholder
          icon={<UploadToCloudOutline />}
          level={3}
          title={words.drop}
          hint={words.formats}
        >
          <FileTrigger onSelect={(files) => choose(files?.[0])}>
            <Button variant="accent">{text.chooseFile}</Button>
          </FileTrigger>
        </Placeholder>
      </DropZone>
      <TextArea
        label={words.paste}
        placeholder={words.pasteHint}
        description={text.safe}
        width="100%"
        height="size-1700"
        spellCheck="false"
        value={pasted}
        onChange={(text) => importer.send({ type: 'text.change', text })}
      />
      <p>
        <TextButton onPress={() => loader.send({ type: 'spreadsheet.download', spreadsheet })}>
          {words.template}
        </TextButton>
      </p>
      {last && (
        <p className="import__last">
          {undoText.last(last)}{' '}
          <TextButton onPress={() => importer.send({ type: 'undo.request' })}>
            {undoText.undo}
          </TextButton>
        </p>
      )}
    </Step>
  );
}

function Uploading({ importer, subject }: Props): ReactNode {
  const share = useSelector(importer, ({ context }) => context.uploaded);
  const cancel = (
    <Button variant="secondary" onPress={() => importer.send({ type: 'import.back' })}>
      {text.cancel}
    </Button>
  );
  return (
    <Step title={subjectTexts[subject].title} buttons={cancel}>
      {share < 1 ? (
        <Progress label={text.uploading} share={share} />
      ) : (
        <Progress label={text.reading} share={null} />
      )}
    </Step>
  );
}
