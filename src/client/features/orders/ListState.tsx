import { Button } from '@adobe/react-spectrum/Button';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { explainFailure } from '../../model/failure.text';
import type { Order } from '../../model/ports/orders';
import { Busy } from '../../ui/Busy';
import { LoadFailed } from '../../ui/LoadFailed';
import { FailureNotice } from '../../ui/Notice';
import { TextButton } from '../../ui/TextButton';
import type { OrderListRef } from './order-list.machine';
import { ordersText as text } from './orders.text';

interface Props {
  list: OrderListRef;
  empty: ReactNode;
  children: (orders: readonly Order[]) => ReactNode;
}

/** A list's orders, or why there are none to show. */
export function ListState({ list, empty, children }: Props): ReactNode {
  const { paging, failure, isAnswered } = useSelector(list, ({ context }) => context);
  const snapshot = useSelector(paging, (snapshot) => snapshot);
  const { items, next } = snapshot.context.list;
  const reload = (): void => list.send({ type: 'orders.reload' });

  if (items.length === 0) {
    if (!failure) return isAnswered ? empty : <Busy label={text.loading} isBrief />;
    return <LoadFailed title={text.failed} hint={explainFailure(failure)} onRetry={reload} />;
  }
  return (
    <>
      <FailureNotice
        title={text.outdated}
        failure={failure}
        actions={<TextButton onPress={reload}>{text.retry}</TextButton>}
      />
      {children(items)}
      {next !== null && (
        <div className="orders__more" data-print={text.partial}>
          <Button
            variant="secondary"
            isPending={snapshot.hasTag('busy')}
            onPress={failure ? reload : () => paging.send({ type: 'list.more' })}
          >
            {failure ? text.retry : text.more}
          </Button>
        </div>
      )}
    </>
  );
}
