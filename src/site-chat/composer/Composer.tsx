import { useSelector } from '@xstate/react';
import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { isSendKey } from '../../browser/input';
import { ATTACHABLE } from '../../contract/documents';
import type { ChatLook } from '../../contract/widget';
import { Icon } from '../Icon';
import { text } from '../site-chat.text';
import type { ComposerRef } from './composer.machine';
import { DraftExtras, type ExtrasProps } from './DraftExtras';

interface Props {
  composer: ComposerRef;
  look: ChatLook;
  fieldRef: RefObject<HTMLTextAreaElement | null>;
}

export function Composer({ composer, look, fieldRef }: Props): ReactNode {
  const snapshot = useSelector(composer, (snapshot) => snapshot);
  const { draft, quote } = snapshot.context;
  const isTooLong = snapshot.matches('tooLong');
  const focusField = (): void => fieldRef.current?.focus();
  const submit = (): void => {
    composer.send({ type: 'draft.submit' });
    focusField();
  };
  useEffect(
    () => composer.on('quote.chosen', () => fieldRef.current?.focus()).unsubscribe,
    [composer, fieldRef],
  );

  return (
    <div className="composer">
      {isTooLong && (
        <p id="composer-error" className="composer-error" role="alert">
          {text.composer.tooLong(draft.trim().length)}
        </p>
      )}
      <DraftExtras composer={composer} onAction={focusField} />
      <AttachButton composer={composer} onAction={focusField} />
      <div className="composer-field" data-text={draft}>
        <textarea
          ref={fieldRef}
          rows={1}
          aria-label={text.composer.label}
          aria-invalid={isTooLong}
          aria-describedby={isTooLong ? 'composer-error' : undefined}
          placeholder={text.composer.placeholder}
          enterKeyHint="send"
          value={draft}
          onChange={({ target }) => composer.send({ type: 'draft.change', draft: target.value })}
          onKeyDown={(event) => {
            if (event.key === 'Escape' && quote) {
              // Otherwise it would also close the widget.
              event.preventDefault();
              composer.send({ type: 'quote.remove' });
            }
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
      <Privacy composer={composer} look={look} />
    </div>
  );
}

function Privacy({ composer, look }: Omit<Props, 'fieldRef'>): ReactNode {
  const consent = useSelector(composer, ({ context }) => context.consent);
  if (!look.asksConsent && !look.privacyUrl) return null;
  return (
    <div className="privacy">
      {consent === 'missed' && <p role="alert">{text.consent.needed}</p>}
      {look.asksConsent && (
        <label>
          <input
            type="checkbox"
            checked={consent === 'given'}
            onChange={({ target }) =>
              composer.send({ type: 'consent.change', isGiven: target.checked })
            }
          />
          {text.consent.label}
        </label>
      )}
      {look.privacyUrl && (
        <a href={look.privacyUrl} target="_blank" rel="noreferrer">
          {text.consent.policy}
        </a>
      )}
    </div>
  );
}

function AttachButton({ composer, onAction }: ExtrasProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className="icon-button"
        aria-label={text.composer.attach}
        onClick={() => picker.current?.click()}
      >
        <Icon name="clip" />
      </button>
      <input
        ref={picker}
        hidden
        multiple
        type="file"
        accept={ATTACHABLE.join()}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Otherwise choosing the same file again would be no change.
          target.value = '';
          if (files.length > 0) composer.send({ type: 'files.choose', files });
          onAction();
        }}
      />
    </>
  );
}
