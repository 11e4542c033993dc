import { failureOf, mayHaveSucceeded, type Failure } from '../../../model/failure';
import type { Message, UnsentMessage } from '../../../model/message';
import type { Ports } from '../../../model/ports/ports';

export type DeliverPorts = Pick<Ports, 'chats' | 'unsent' | 'withLock'>;

export type Outcome =
  | { kind: 'sent'; stored: Message | null }
  /** Another tab sent or discarded it while this one waited for its turn. */
  | { kind: 'gone' }
  | { kind: 'failed' | 'unknown'; failure: Failure }
  /** Another tab's try may have arrived, which the operator here has yet to be told. */
  | { kind: 'unknown' };

/**
 * One attempt to send a message. The chat's lock keeps its messages in order and lets only one
 * tab try at a time; storage is written inside it, so the next holder sees how this try ended.
 */
export const deliver = (
  { chats, unsent, withLock }: DeliverPorts,
  { status: shown, ...message }: UnsentMessage,
): Promise<Outcome> =>
  withLock(`send.${message.chatId}`, async () => {
    const before = unsent.get(message.clientId)?.status;
    if (before === undefined) return { kind: 'gone' };
    const wasInDoubt = before === 'sending' || before === 'unknown';
    if (wasInDoubt && shown !== 'unknown' && !chats.deduplicates) return { kind: 'unknown' };

    unsent.mark(message.clientId, 'sending');
    try {
      const stored = await chats.send(message);
      unsent.remove(message.clientId);
      return { kind: 'sent', stored };
    } catch (error) {
      const failure = failureOf(error);
      const mayBeThere = mayHaveSucceeded(failure) || wasInDoubt;
      // Where repeating is harmless, there is no doubt for the operator to weigh.
      const kind = mayBeThere && !chats.deduplicates ? 'unknown' : 'failed';
      unsent.mark(message.clientId, kind);
      return { kind, failure };
    }
  });
