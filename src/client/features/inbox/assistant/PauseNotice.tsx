import { shallowEqual, useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { handoffReasonText } from '../../../model/handoff.text';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { ConversationRef } from '../conversation/conversation.machine';
import { knownChat } from '../conversation/known-chat';
import { assistantText as text } from './assistant.text';

/** Says why the assistant is silent in a chat whose switch is on. */
export function PauseNotice({ conversation }: { conversation: ConversationRef }): ReactNode {
  const resume = useSelector(conversation, ({ context }) => context.resume);
  const { aiEnabled, assistant } = useSelector(
    conversation,
    ({ context }) => knownChat(context),
    shallowEqual,
  );
  if (!aiEnabled || !assistant?.pause) return null;

  const button = (
    <TextButton onPress={() => resume.send({ type: 'assistant.resume' })}>{text.resume}</TextButton>
  );
  return assistant.handoffReason ? (
    <Notice tone="warning" title={text.handedOff} actions={button}>
      {handoffReasonText[assistant.handoffReason]}
    </Notice>
  ) : (
    <Notice tone="info" title={text.paused} actions={button}>
      {text.pausedHint}
    </Notice>
  );
}
