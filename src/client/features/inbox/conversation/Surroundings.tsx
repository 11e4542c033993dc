// What a messenger tells of a message besides its words. Only Extended has any of it.
import Forward from '@spectrum-icons/workflow/Forward';
import Link from '@spectrum-icons/workflow/Link';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { clockTime, startOfDay } from '../../../../browser/dates';
import { LinkedText } from '../../../../browser/LinkedText';
import type { Origin, Quote } from '../../../../contract/message';
import type { Message } from '../../../model/message';
import type { ConversationRef } from './conversation.machine';
import { conversationText } from './conversation.text';
import './surroundings.css';

const text = {
  forwarded: (from?: string): string => (from ? `Переслано: ${from}` : 'Пересланное сообщение'),
  origins: {
    ad: 'Переход из рекламы',
    post: 'Переход из публикации',
    link: 'Переход по ссылке',
  } satisfies Record<Origin['kind'], string>,
  quote: 'В ответ на',
  toQuoted: 'Перейти к сообщению',
  deleted: 'Сообщение удалено в мессенджере',
  reactions: 'Реакция клиента',
  late(sentAt: number, arrivedAt: number): string {
    const day = new Date(sentAt).toLocaleDateString('ru', { day: 'numeric', month: 'long' });
    const when = startOfDay(sentAt) === startOfDay(arrivedAt) ? '' : `${day} `;
    return `Отправлено ${when}в ${clockTime(sentAt)}, пришло с опозданием`;
  },
};

interface Props {
  conversation: ConversationRef;
  message: Message;
}

/** Above the words: where they come from, and what they answer. */
export function Lead({
  conversation,
  message: { origin, forwarded, quote },
}: Pick<Props, 'conversation'> & {
  message: Pick<Message, 'origin' | 'forwarded' | 'quote'>;
}): ReactNode {
  const source = [origin?.detail, origin?.url].filter(Boolean).join(' ');
  return (
    <>
      {origin && (
        <p className="surrounding">
          <Link size="XS" />
          <span>
            {text.origins[origin.kind]}
            {source && <LinkedText text={`: ${source}`} />}
          </span>
        </p>
      )}
      {forwarded && (
        <p className="surrounding">
          <Forward size="XS" />
          <span>{text.forwarded(forwarded.from)}</span>
        </p>
      )}
      {quote && <Quoted conversation={conversation} quote={quote} />}
    </>
  );
}

function Quoted({
  conversation,
  quote,
}: Pick<Props, 'conversation'> & { quote: Quote }): ReactNode {
  const history = useSelector(conversation, ({ context }) => context.history);
  const messages = useSelector(history, ({ context }) => context.messages);
  const { messageId: id, author, content, thumbnailUrl } = quote;
  const body = (
    <>
      {thumbnailUrl && <img src={thumbnailUrl} alt="" />}
      <span>
        <strong>
          <span className={author && 'visually-hidden'}>{text.quote} </span>
          {author && conversationText.authors[author]}
        </strong>{' '}
        <span className="quote__words" dir="auto">
          {content}
        </span>
      </span>
    </>
  );
  if (id === undefined) return <blockquote className="quote">{body}</blockquote>;
  return (
    <button
      type="button"
      className="quote focusable"
      title={text.toQuoted}
      onClick={() => messages.send({ type: 'list.seek', id })}
    >
      {body}
    </button>
  );
}

/** Under the words: what became of the message. */
export function Fate({ message }: Pick<Props, 'message'>): ReactNode {
  const { sentAt, timestamp, isDeleted, reactions } = message;
  return (
    <>
      {sentAt && <p className="surrounding">{text.late(sentAt, timestamp ?? sentAt)}</p>}
      {isDeleted && <p className="surrounding surrounding--deleted">{text.deleted}</p>}
      {reactions && (
        <p className="reactions" title={text.reactions}>
          <span className="visually-hidden">{text.reactions}: </span>
          {reactions.join(' ')}
        </p>
      )}
    </>
  );
}
