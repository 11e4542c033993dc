import { shallowEqual, useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { ConversationRef } from '../conversation/conversation.machine';
import { knownChat } from '../conversation/known-chat';
import { waitingText } from '../waiting/waiting.text';
import { deskText as text } from './desk.text';

/** Says whether the customer waits, and why the assistant is silent though its switch is on. */
export function DeskNotice({ conversation }: { conversation: ConversationRef }): ReactNode {
  const command = useSelector(conversation, ({ context }) => context.chatCommand);
  const { aiEnabled, assistant, waitingSince } = useSelector(
    conversation,
    ({ context }) => knownChat(context),
    shallowEqual,
  );
  const isPaused = Boolean(aiEnabled && assistant?.pause);
  const isWaiting = typeof waitingSince === 'number';
  if (!isPaused && !isWaiting) return null;

  const actions = (
    <>
      {isWaiting && (
        <TextButton onPress={() => command.send({ type: 'wait.dismiss' })}>
          {waitingText.dismiss}
        </TextButton>
      )}
      {isPaused && (
        <TextButton onPress={() => command.send({ type: 'assistant.resume' })}>
          {text.resume}
        </TextButton>
      )}
    </>
  );
  if (assistant?.handoffReason) {
    return (
      <Notice tone="warning" title={text.handedOff} actions={actions}>
        {text.handedOffBecause[assistant.handoffReason]}
      </Notice>
    );
  }
  return isWaiting ? (
    <Notice tone="warning" title={waitingText.customerWaits} actions={actions}>
      {isPaused && text.paused}
    </Notice>
  ) : (
    <Notice tone="info" title={text.paused} actions={actions}>
      {text.pausedHint}
    </Notice>
  );
}
