import { useSelector } from '@xstate/react';
import type { ReactNode, RefObject } from 'react';
import { isSendKey } from '../../client/ui/is-send-key';
import { Icon } from '../Icon';
import { AttachButton } from '../photos/AttachButton';
import { AttachedPhoto } from '../photos/AttachedPhoto';
import { text } from '../site-chat.text';
import type { ComposerRef } from './composer.machine';

interface Props {
  composer: ComposerRef;
  fieldRef: RefObject<HTMLTextAreaElement | null>;
}

export function Composer({ composer, fieldRef }: Props): ReactNode {
  const snapshot = useSelector(composer, (snapshot) => snapshot);
  const { draft, upload } = snapshot.context;
  const isOverflowing = snapshot.matches('overflowing');
  const focusField = (): void => fieldRef.current?.focus();
  const submit = (): void => {
    composer.send({ type: 'draft.submit' });
    focusField();
  };

  return (
    <div className="composer">
      {isOverflowing && (
        <p id="composer-error" className="composer-error" role="alert">
          {text.composer.tooLong(draft.trim().length)}
        </p>
      )}
      <AttachedPhoto upload={upload} onAction={focusField} />
      <AttachButton upload={upload} onChosen={focusField} />
      <div className="composer-field" data-text={draft}>
        <textarea
          ref={fieldRef}
          rows={1}
          aria-label={text.composer.label}
          aria-invalid={isOverflowing}
          aria-describedby={isOverflowing ? 'composer-error' : undefined}
          placeholder={text.composer.placeholder}
          enterKeyHint="send"
          value={draft}
          onChange={({ target }) => composer.send({ type: 'draft.change', draft: target.value })}
          onKeyDown={(event) => {
            if (!isSendKey(event.nativeEvent)) return;
            event.preventDefault();
            submit();
          }}
        />
      </div>
      <button
        type="button"
        className="composer-send"
        aria-label={text.composer.send}
        disabled={!snapshot.can({ type: 'draft.submit' })}
        onClick={submit}
      >
        <Icon name="send" />
      </button>
    </div>
  );
}
