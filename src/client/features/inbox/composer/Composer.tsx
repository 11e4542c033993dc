import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import { FileTrigger } from '@adobe/react-spectrum/FileTrigger';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import Attach from '@spectrum-icons/workflow/Attach';
import Image from '@spectrum-icons/workflow/Image';
import Send from '@spectrum-icons/workflow/Send';
import { useSelector } from '@xstate/react';
import {
  memo,
  Suspense,
  useEffect,
  useRef,
  type ComponentRef,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { isSendKey } from '../../../../browser/input';
import { ATTACHABLE } from '../../../../contract/documents';
import { Chip } from '../../../ui/Chip';
import { lazyView } from '../../../ui/lazy-view';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { ComposerRef } from './composer.machine';
import { composerText as text } from './composer.text';
import type { QuickRepliesRef } from './quick-replies.machine';
import './composer.css';

const DraftExtras = lazyView(async () => (await import('./DraftExtras')).DraftExtras);

const LIST_ID = 'quick-replies';
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export const Composer = memo(function Composer({ composer }: { composer: ComposerRef }): ReactNode {
  const snapshot = useSelector(composer, (snapshot) => snapshot);
  const { draft, isExtended } = snapshot.context;
  const picker = snapshot.children.quickReplies;
  const offered = useSelector(picker, (picking) =>
    picking?.context.replies.length ? picking.context.current : null,
  );

  const field = useRef<ComponentRef<typeof TextArea>>(null);
  // The caret goes after the draft as a chat opens, except where that would raise a keyboard.
  useEffect(() => {
    if (window.matchMedia('(pointer: coarse)').matches) return;
    const input = field.current?.getInputElement();
    input?.focus();
    input?.setSelectionRange(input.value.length, input.value.length);
  }, []);
  useEffect(
    () => composer.on('draft.inserted', () => field.current?.focus()).unsubscribe,
    [composer],
  );

  function submit(): void {
    composer.send({ type: 'draft.submit' });
    field.current?.focus();
  }

  // Focus stays in the field, whose keys also drive the quick replies.
  function onKeyDown(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    const isSlash = event.code === 'Slash' && event.key === '.';
    if (event.key === 'Escape') {
      return composer.send({ type: picker ? 'picker.dismiss' : 'quote.remove' });
    }

    if (isSendKey(event.nativeEvent) && picker) picker.send({ type: 'reply.pick' });
    else if (isSendKey(event.nativeEvent)) submit();
    else if (by && offered !== null) picker?.send({ type: 'reply.move', by });
    else if (isSlash && snapshot.can({ type: 'slash.press' }))
      composer.send({ type: 'slash.press' });
    else return;
    event.preventDefault();
  }

  return (
    <>
      {snapshot.matches({ draft: 'tooLong' }) && (
        <Notice tone="negative">{text.tooLong(draft.trim().length)}</Notice>
      )}
      {picker && (
        <QuickReplies picker={picker} onClose={() => composer.send({ type: 'picker.dismiss' })} />
      )}
      <Suspense>
        {isExtended && <DraftExtras composer={composer} onAction={() => field.current?.focus()} />}
      </Suspense>
      <div className="composer">
        <FileTrigger
          acceptedFileTypes={isExtended ? ATTACHABLE : ['image/*']}
          allowsMultiple={isExtended}
          onSelect={(files) =>
            files?.length && composer.send({ type: 'files.choose', files: [...files] })
          }
        >
          <ActionButton
            isQuiet
            UNSAFE_className="composer__button"
            aria-label={isExtended ? text.attachAny : text.attach}
          >
            {isExtended ? <Attach /> : <Image />}
          </ActionButton>
        </FileTrigger>
        <TextArea
          ref={field}
          aria-label={text.label}
          aria-controls={offered === null ? undefined : LIST_ID}
          aria-activedescendant={offered === null ? undefined : `${LIST_ID}-${offered}`}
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
        {snapshot.matches({ reply: 'sending' }) && (
          <span className="composer__sending" role="progressbar" aria-label={text.sending} />
        )}
      </div>
    </>
  );
});

const reveal = (option: HTMLElement | null): void =>
  void option?.scrollIntoView({ block: 'nearest' });

function QuickReplies({
  picker,
  onClose,
}: {
  picker: QuickRepliesRef;
  onClose: () => void;
}): ReactNode {
  const snapshot = useSelector(picker, (snapshot) => snapshot);
  const { replies, current } = snapshot.context;

  return (
    <div className="quick-replies">
      {replies.length > 0 && (
        <ul id={LIST_ID} role="listbox" aria-label={text.quickReplies}>
          {replies.map((reply, index) => (
            <li
              key={reply.id}
              id={`${LIST_ID}-${index}`}
              ref={index === current ? reveal : null}
              role="option"
              aria-selected={index === current}
              onClick={() => picker.send({ type: 'reply.pick', index })}
            >
              {reply.isSample && <Chip tone="notice">{text.sample}</Chip>}{' '}
              <strong>{reply.title}</strong> <span>{reply.summary ?? reply.text}</span>
            </li>
          ))}
        </ul>
      )}
      <div className="quick-replies__footer">
        <p role="status">
          {replies.length > 0 && (
            <>
              {text.quickRepliesSource}
              <span className="inbox__keyboard-only"> {text.quickRepliesKeys}</span>
            </>
          )}
          {snapshot.matches('nothingFound') && text.noQuickReplies}
          {snapshot.matches('failed') && text.quickRepliesFailed}
        </p>
        <TextButton onPress={onClose}>{text.closeQuickReplies}</TextButton>
      </div>
    </div>
  );
}
