import { failureOf, mayHaveSucceeded, type Failure } from '../../../model/failure';
import type { Message, OutgoingMessage } from '../../../model/message';
import type { Ports } from '../../../model/ports/ports';

export type DeliverPorts = Pick<Ports, 'chats' | 'unsent' | 'withLock'>;

export type Outcome =
  | { kind: 'sent'; stored: Message | null }
  /** Another tab sent or discarded it while this one waited for its turn. */
  | { kind: 'gone' }
  | { kind: 'failed' | 'unknown'; failure: Failure };

/**
 * One attempt to send a message. The chat's lock keeps its messages in order and lets only one
 * tab try at a time; storage is written inside it, so the next holder sees how this try ended.
 */
export const deliver = (
  { chats, unsent, withLock }: DeliverPorts,
  message: OutgoingMessage,
): Promise<Outcome> =>
  withLock(`send.${message.chatId}`, async () => {
    const before = unsent.get(message.clientId)?.status;
    if (before === undefined) return { kind: 'gone' };

    unsent.mark(message.clientId, 'sending');
    try {
      const stored = await chats.send(message);
      unsent.remove(message.clientId);
      return { kind: 'sent', stored };
    } catch (error) {
      const failure = failureOf(error);
      const mayBeThere = mayHaveSucceeded(failure) || before === 'sending' || before === 'unknown';
      // Where repeating is harmless, there is no doubt for the operator to weigh.
      const kind = mayBeThere && !chats.deduplicates ? 'unknown' : 'failed';
      unsent.mark(message.clientId, kind);
      return { kind, failure };
    }
  });
