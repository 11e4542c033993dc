import { Link } from '@adobe/react-spectrum/Link';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Notice } from '../../ui/Notice';
import { TextButton } from '../../ui/TextButton';
import type { SamplesRef } from './samples.machine';
import { samplesText as text } from './samples.text';

export function SamplesBanner({ samples }: { samples: SamplesRef }): ReactNode {
  const isShown = useSelector(samples, (snapshot) => snapshot.hasTag('shown'));
  if (!isShown) return null;

  return (
    <Notice
      tone="info"
      title={`${text.label}.`}
      actions={
        <>
          <Link href="/chat" target="_blank" UNSAFE_className="text-button">
            {text.writeAsCustomer}
          </Link>
          <TextButton onPress={() => samples.send({ type: 'samples.remove' })}>
            {text.remove}
          </TextButton>
        </>
      }
    >
      {text.notice}
    </Notice>
  );
}
