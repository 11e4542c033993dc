import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import { Text } from '@adobe/react-spectrum/Text';
import Download from '@spectrum-icons/workflow/Download';
import UploadToCloudOutline from '@spectrum-icons/workflow/UploadToCloudOutline';
import type { ReactNode } from 'react';
import type { ImportSubject } from '../../model/ports/imports';
import type { ImportLoaderRef } from './import-loader.machine';
import { toolsText as text } from './import-tools.text';
import './import-tools.css';

interface Props {
  loader: ImportLoaderRef;
  subject: ImportSubject;
  /** One large button, for a screen that is still empty. */
  isOffer?: boolean;
}

export function ImportTools({ loader, subject, isOffer }: Props): ReactNode {
  const open = (): void => loader.send({ type: 'import.open', subject });
  if (isOffer)
    return (
      <Button variant="accent" onPress={open}>
        {text.offer}
      </Button>
    );
  const spreadsheet = `${subject}/export` as const;
  return (
    <div className="import-tools">
      <ActionButton isQuiet onPress={open}>
        <UploadToCloudOutline />
        <Text>{text.open}</Text>
      </ActionButton>
      <ActionButton
        isQuiet
        onPress={() => loader.send({ type: 'spreadsheet.download', spreadsheet })}
      >
        <Download />
        <Text>{text.export}</Text>
      </ActionButton>
    </div>
  );
}
