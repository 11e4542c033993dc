import { useSelector } from '@xstate/react';
import { useEffect, useId, type ReactNode } from 'react';
import { isSendKey } from '../../../../browser/input';
import { TextButton } from '../../../ui/TextButton';
import type { QuickReply } from '../slots';
import type { ComposerRef } from './composer.machine';
import { composerText as text } from './composer.text';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

interface Props {
  composer: ComposerRef;
  replies: readonly QuickReply[];
  /** Focus stays in the composer's field, whose keys drive the list. */
  getField: () => HTMLElement | null | undefined;
}

export function QuickReplies({ composer, replies, getField }: Props): ReactNode {
  const listId = useId();
  const steps = useSelector(composer, ({ context }) => context.pickerSteps);
  const current = replies.length > 0 ? replies.at(steps % replies.length) : undefined;
  const currentId = current && `${listId}-${replies.indexOf(current)}`;

  useEffect(() => {
    const field = getField();
    if (!field || !current || !currentId) return;
    const pick = current.text;
    function onKeyDown(event: KeyboardEvent): void {
      const by = STEPS[event.key];
      if (by === undefined && !isSendKey(event)) return;
      event.preventDefault();
      // The same Enter must not go on to send what it has just picked.
      event.stopPropagation();
      composer.send(
        by === undefined ? { type: 'draft.insert', text: pick } : { type: 'picker.move', by },
      );
    }
    field.addEventListener('keydown', onKeyDown);
    field.setAttribute('aria-controls', listId);
    field.setAttribute('aria-activedescendant', currentId);
    return () => {
      field.removeEventListener('keydown', onKeyDown);
      field.removeAttribute('aria-controls');
      field.removeAttribute('aria-activedescendant');
    };
  }, [composer, getField, current, currentId, listId]);

  useEffect(() => {
    if (currentId) document.getElementById(currentId)?.scrollIntoView({ block: 'nearest' });
  }, [currentId]);

  function close(): void {
    composer.send({ type: 'picker.dismiss' });
    getField()?.focus();
  }

  return (
    <div className="quick-replies">
      {replies.length > 0 && (
        <ul id={listId} role="listbox" aria-label={text.quickReplies}>
          {replies.map((reply, index) => (
            <li
              key={reply.id}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={reply === current}
              onClick={() => composer.send({ type: 'draft.insert', text: reply.text })}
            >
              <strong>{reply.title}</strong> <span>{reply.text}</span>
            </li>
          ))}
        </ul>
      )}
      <div className="quick-replies__footer">
        <p role="status">
          {replies.length > 0 ? text.quickRepliesSource : text.noQuickReplies}
          {replies.length > 0 && (
            <span className="inbox__keyboard-only"> {text.quickRepliesKeys}</span>
          )}
        </p>
        <TextButton onPress={close}>{text.closeQuickReplies}</TextButton>
      </div>
    </div>
  );
}
