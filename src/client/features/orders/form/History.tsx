import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { OrderAuthor } from '../../../../contract/order';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { linesOfEdit } from '../order-wording';
import { formText as text, ordersText } from '../orders.text';
import type { OrderFormRef } from './order-form.machine';

/** Who changed what, latest first, on the shop's clock. */
export function History({ form, timeZone }: { form: OrderFormRef; timeZone?: string }): ReactNode {
  const snapshot = useSelector(form, (snapshot) => snapshot);
  const { history, order } = snapshot.context;
  const { createdAt, createdBy, creatorName } = order;
  if (!createdAt || !createdBy) return null;

  const more = (): void => form.send({ type: 'history.more' });
  const signature = (time: string, author: OrderAuthor, name?: string | null): ReactNode => (
    <p className="order__quiet">
      {name ?? text.authors[author]},{' '}
      {new Date(time).toLocaleString('ru', { dateStyle: 'short', timeStyle: 'short', timeZone })}
    </p>
  );
  return (
    <section className="order-history" aria-label={text.history}>
      <h3>{text.history}</h3>
      <ul>
        {history.items.map((edit) => (
          <li key={edit.id}>
            {signature(edit.madeAt, edit.author, edit.authorName)}
            {linesOfEdit(edit).map((line) => (
              <p key={line}>{line}</p>
            ))}
          </li>
        ))}
        {history.next !== null && (
          <li>
            <TextButton onPress={more}>{text.olderEdits}</TextButton>
          </li>
        )}
        <li>
          {signature(createdAt, createdBy, creatorName)}
          <p>{text.created}</p>
        </li>
      </ul>
      {snapshot.matches({ open: 'historyFailed' }) && (
        <Notice
          tone="negative"
          actions={<TextButton onPress={more}>{ordersText.retry}</TextButton>}
        >
          {text.historyFailed}
        </Notice>
      )}
    </section>
  );
}
