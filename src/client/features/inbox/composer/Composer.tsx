import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import { FileTrigger } from '@adobe/react-spectrum/FileTrigger';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import Image from '@spectrum-icons/workflow/Image';
import Send from '@spectrum-icons/workflow/Send';
import { useSelector } from '@xstate/react';
import { use, type KeyboardEvent, type ReactNode } from 'react';
import { isSendKey } from '../../../../browser/input';
import { Notice } from '../../../ui/Notice';
import { DraftPhoto } from '../photos/DraftPhoto';
import { SlotsContext } from '../slots';
import type { ComposerRef } from './composer.machine';
import { composerText as text } from './composer.text';
import { QuickReplies } from './QuickReplies';
import { useComposerFocus } from './use-composer-focus';
import './composer.css';

/** On the Russian layout the slash key types a dot. The first is a slash; a second begins «...». */
const AFTER_DOT = new Map([
  ['', '/'],
  ['/', '..'],
]);

export function Composer({ composer }: { composer: ComposerRef }): ReactNode {
  const snapshot = useSelector(composer, (snapshot) => snapshot);
  const { draft } = snapshot.context;
  const { field, focus, getInput } = useComposerFocus(composer);
  const { guideEntries } = use(SlotsContext);

  function submit(): void {
    composer.send({ type: 'draft.submit' });
    focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') composer.send({ type: 'picker.dismiss' });
    const meant =
      guideEntries && event.code === 'Slash' && event.key === '.' && AFTER_DOT.get(draft);
    if (meant) {
      event.preventDefault();
      composer.send({ type: 'draft.change', text: meant });
    }
    if (isSendKey(event.nativeEvent)) {
      event.preventDefault();
      submit();
    }
  }

  return (
    <>
      {snapshot.matches({ drafting: 'tooLong' }) && (
        <Notice tone="negative">{text.tooLong(draft.trim().length)}</Notice>
      )}
      {snapshot.matches('picking') &&
        guideEntries?.(draft.slice(1), (replies) => (
          <QuickReplies composer={composer} replies={replies} getField={getInput} />
        ))}
      <DraftPhoto composer={composer} />
      <div className="composer">
        <FileTrigger
          acceptedFileTypes={['image/*']}
          onSelect={(files) =>
            files?.[0] && composer.send({ type: 'image.choose', file: files[0] })
          }
        >
          <ActionButton isQuiet UNSAFE_className="composer__button" aria-label={text.attach}>
            <Image />
          </ActionButton>
        </FileTrigger>
        <TextArea
          ref={field}
          aria-label={text.label}
          placeholder={text.placeholder}
          UNSAFE_className="composer__field"
          value={draft}
          onChange={(text) => composer.send({ type: 'draft.change', text })}
          onKeyDown={onKeyDown}
        />
        <Button
          variant="accent"
          UNSAFE_className="composer__button"
          aria-label={text.send}
          isDisabled={!snapshot.can({ type: 'draft.submit' })}
          onPress={submit}
        >
          <Send />
        </Button>
      </div>
    </>
  );
}
