import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import { SearchField } from '@adobe/react-spectrum/SearchField';
import { Text } from '@adobe/react-spectrum/Text';
import Box from '@spectrum-icons/workflow/Box';
import Download from '@spectrum-icons/workflow/Download';
import Print from '@spectrum-icons/workflow/Print';
import Search from '@spectrum-icons/workflow/Search';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { MAX_QUERY_LENGTH } from '../../../contract/limits';
import type { LazyScreenRef } from '../../model/lazy-screen.machine';
import { Busy } from '../../ui/Busy';
import { DayField } from '../../ui/DateFields';
import { LoadFailed } from '../../ui/LoadFailed';
import { PageLayout } from '../../ui/PageLayout';
import { Placeholder } from '../../ui/Placeholder';
import { OrderDialog } from './form/OrderForm';
import { ListState } from './ListState';
import type { OrderListRef } from './order-list.machine';
import { fullDay } from './order-wording';
import type { OrdersScreenMachine, OrdersScreenRef } from './orders-screen.machine';
import { ordersText as text, VIEW_NAMES } from './orders.text';
import { OrderTable } from './OrderTable';
import { dateOf, isOneDay, NAMED_VIEWS } from './views';
import './orders.css';
import './print.css';

interface Props {
  screen: OrdersScreenRef;
  list: OrderListRef;
}

export function OrdersScreen(props: {
  loader: LazyScreenRef<OrdersScreenMachine>;
  isOwner?: boolean;
}): ReactNode {
  const { loader, isOwner } = props;
  const snapshot = useSelector(loader, (snapshot) => snapshot);
  const { screen } = snapshot.context;
  if (screen) return <Orders screen={screen} isOwner={isOwner} />;
  if (!snapshot.matches('failed')) return <Busy label={text.loading} />;
  const retry = (): void => loader.send({ type: 'screen.retry' });
  return <LoadFailed level={1} title={text.failed} onRetry={retry} />;
}

function Orders({ screen, isOwner }: { screen: OrdersScreenRef; isOwner?: boolean }): ReactNode {
  const list = useSelector(screen, ({ context }) => context.list);
  const { form, filter, overview, paging } = useSelector(list, ({ context }) => context);
  const hasOrders = useSelector(paging, ({ context }) => context.list.items.length > 0);
  const isWhole = useSelector(paging, ({ context }) => context.list.next === null);
  const add = (): void =>
    form.send({ type: 'form.open', order: { day: dateOf(filter, overview) } });

  const tools = (
    <div className="orders__tools">
      <ActionButton
        isQuiet
        isDisabled={!hasOrders || !isWhole}
        onPress={() => screen.send({ type: 'orders.print' })}
      >
        <Print />
        <Text>{text.print}</Text>
      </ActionButton>
      {isOwner && (
        <ActionButton
          isQuiet
          isDisabled={!hasOrders}
          onPress={() => screen.send({ type: 'orders.export' })}
        >
          <Download />
          <Text>{text.export}</Text>
        </ActionButton>
      )}
      <Button variant="accent" onPress={add}>
        {text.add}
      </Button>
    </div>
  );
  return (
    <PageLayout title={text.title} tools={tools}>
      <div className="orders">
        <Filters screen={screen} list={list} />
        <DayLine list={list} />
        <ListState list={list} empty={<Empty screen={screen} list={list} />}>
          {(orders) => <OrderTable list={list} orders={orders} />}
        </ListState>
        <OrderDialog list={list} isOwner={isOwner} />
      </div>
    </PageLayout>
  );
}

function Filters({ screen, list }: Props): ReactNode {
  const { view, query, day } = useSelector(screen, ({ context }) => context);
  const { filter, overview } = useSelector(list, ({ context }) => context);
  const choose = (view: string): void => screen.send({ type: 'view.choose', view });
  const counts: Partial<Record<string, number>> = overview?.counts ?? {};

  return (
    <div className="orders__filters">
      <div className="orders__views" role="group" aria-label={text.views}>
        {NAMED_VIEWS.map((name) => (
          <button
            key={name}
            type="button"
            className="focusable"
            aria-pressed={name === view && !filter.q}
            onClick={() => choose(name)}
          >
            {VIEW_NAMES[name]} {counts[name] ? <span>{counts[name]}</span> : null}
          </button>
        ))}
      </div>
      <div className="orders__date" data-chosen={(view === day && !filter.q) || undefined}>
        <DayField
          width="100%"
          aria-label={text.day}
          value={day}
          onChange={(day) => screen.send({ type: 'day.type', day })}
        />
      </div>
      <SearchField
        aria-label={text.search}
        placeholder={text.searchPlaceholder}
        maxLength={MAX_QUERY_LENGTH}
        width="100%"
        minWidth={0}
        value={query}
        onChange={(query) => screen.send({ type: 'query.change', query })}
      />
    </div>
  );
}

function DayLine({ list }: Pick<Props, 'list'>): ReactNode {
  const { filter, overview } = useSelector(list, ({ context }) => context);
  const hasFailed = useSelector(list, (snapshot) => snapshot.matches({ overview: 'failed' }));
  const date = dateOf(filter, overview);
  if (!date) return null;
  const sum = overview?.sum.day === date && overview.sum.count > 0 && text.sum(overview.sum);
  return (
    <div className="orders__day">
      <h2>{fullDay(date)}</h2>
      <p role="status">{hasFailed ? text.sumFailed : sum}</p>
    </div>
  );
}

function Empty({ screen, list }: Props): ReactNode {
  const filter = useSelector(list, ({ context }) => context.filter);
  if (filter.q) {
    return <Placeholder icon={<Search />} title={text.nothingFound} hint={text.nothingFoundHint} />;
  }
  if (filter.status) {
    const showToday = (): void => screen.send({ type: 'view.choose', view: 'today' });
    return (
      <Placeholder icon={<Box />} title={text.noNew} hint={text.noNewHint}>
        <Button variant="secondary" onPress={showToday}>
          {text.showToday}
        </Button>
      </Placeholder>
    );
  }
  const title = isOneDay(filter) ? text.noneThatDay : filter.day ? text.noUndated : text.none;
  return <Placeholder icon={<Box />} title={title} hint={text.noneHint} />;
}
