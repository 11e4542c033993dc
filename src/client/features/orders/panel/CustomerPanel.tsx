import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import { Text } from '@adobe/react-spectrum/Text';
import Book from '@spectrum-icons/workflow/Book';
import Box from '@spectrum-icons/workflow/Box';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { dialableOf } from '../../../../contract/phone';
import { channelText } from '../../../model/channel.text';
import type { ChatDetails } from '../../../model/chat';
import type { LazyScreenRef } from '../../../model/lazy-screen.machine';
import { chatUrl } from '../../../model/route';
import { Busy } from '../../../ui/Busy';
import { Chip } from '../../../ui/Chip';
import { IconButton } from '../../../ui/IconButton';
import { LoadFailed } from '../../../ui/LoadFailed';
import { Notice } from '../../../ui/Notice';
import { SidePanel } from '../../../ui/SidePanel';
import { TextButton } from '../../../ui/TextButton';
import { useIsNarrow } from '../../../ui/use-is-narrow';
import { useReturnFocus } from '../../../ui/use-return-focus';
import { InlineOrderForm } from '../form/OrderForm';
import { ListState } from '../ListState';
import { whenOf } from '../order-wording';
import {
  Destination,
  EditButton,
  Goods,
  Labels,
  Marks,
  PhoneLink,
  Total,
  type InList,
} from '../OrderParts';
import { ordersText, orderText, panelText as text } from '../orders.text';
import type { CustomerPanelMachine, CustomerPanelRef } from './customer-panel.machine';
import './customer-panel.css';

type Loader = LazyScreenRef<CustomerPanelMachine>;

function usePanel(loader: Loader) {
  const panel = useSelector(loader, ({ context }) => context.screen);
  const place = useIsNarrow() ? 'tray' : 'column';
  const isShown = useSelector(panel ?? undefined, (snapshot) =>
    snapshot?.matches({ [place]: 'shown' }),
  );
  return {
    panel,
    isShown: isShown ?? place === 'column',
    show: () => panel?.send({ type: `${place}.show` }),
    hide: () => panel?.send({ type: `${place}.hide` }),
  };
}

export function CustomerPanelButton(props: {
  loader: Loader;
  /** Whether another panel has taken its place. */
  isCovered: boolean;
  onShow(): void;
}): ReactNode {
  const { loader, isCovered, onShow } = props;
  const { isShown, show, hide } = usePanel(loader);
  const isInSight = isShown && !isCovered;
  const button = useReturnFocus(isShown);
  function reveal(): void {
    loader.send({ type: 'screen.retry' });
    onShow();
    show();
  }
  return (
    <IconButton
      ref={button}
      label={text.title}
      aria-expanded={isInSight}
      onPress={isInSight ? hide : reveal}
    >
      <Box />
    </IconButton>
  );
}

interface Props {
  chatId: string;
  chat: ChatDetails;
  onOpenGuide(): void;
}

export function CustomerPanel({ loader, ...props }: Props & { loader: Loader }): ReactNode {
  const { panel, isShown, hide } = usePanel(loader);
  const hasFailed = useSelector(loader, (snapshot) => snapshot.matches('failed'));
  if (!isShown) return null;
  const retry = (): void => loader.send({ type: 'screen.retry' });
  return (
    <SidePanel title={text.title} closeLabel={text.close} onClose={hide}>
      {panel && <CustomerOrders panel={panel} {...props} />}
      {hasFailed && <LoadFailed title={ordersText.failed} onRetry={retry} />}
      {!panel && !hasFailed && <Busy label={ordersText.loading} />}
    </SidePanel>
  );
}

type InPanel = { panel: CustomerPanelRef };

function CustomerOrders({ panel, chatId, chat, onOpenGuide }: Props & InPanel): ReactNode {
  // It starts a moment after the chat opens.
  const list = useSelector(panel, ({ context }) => context.lists.get(chatId));
  const { form, paging } = list?.getSnapshot().context ?? {};
  const lastPhone = useSelector(
    paging,
    (snapshot) => snapshot?.context.list.items.find(({ phone }) => phone)?.phone,
  );
  const isEditing = useSelector(form, (snapshot) => snapshot?.matches('open') ?? false);
  const addButton = useReturnFocus(isEditing);
  if (list && isEditing) return <InlineOrderForm key={chatId} list={list} />;

  const chatPhone = dialableOf(chat.phone ?? '');
  const order = { chatId, name: chat.name, phone: chatPhone ?? lastPhone };
  return (
    <>
      <Facts panel={panel} chat={chat} />
      <div className="customer__orders-title">
        <h3>{ordersText.title}</h3>
        <Button
          ref={addButton}
          variant="accent"
          onPress={() => panel.send({ type: 'order.add', order })}
        >
          {ordersText.add}
        </Button>
      </div>
      {list ? (
        <ListState
          list={list}
          empty={<p className="customer__none order__quiet">{text.noOrders}</p>}
        >
          {(orders) =>
            orders.map((order) => (
              <Card key={order.id} panel={panel} list={list} order={order} chatPhone={chatPhone} />
            ))
          }
        </ListState>
      ) : (
        <Busy label={ordersText.loading} isBrief />
      )}
      <div className="customer__footer">
        <ActionButton isQuiet onPress={onOpenGuide}>
          <Book />
          <Text>{text.guide}</Text>
        </ActionButton>
        <p className="order__quiet">{text.chatId(chatId)}</p>
      </div>
    </>
  );
}

const Fact = ({ name, children }: { name: string; children: ReactNode }): ReactNode => (
  <div>
    <dt>{name}</dt>
    <dd>{children}</dd>
  </div>
);

function Facts({ panel, chat }: InPanel & Pick<Props, 'chat'>): ReactNode {
  const customer = useSelector(panel, ({ context }) => context.customer);
  const hasFailed = useSelector(panel, (snapshot) => snapshot.matches({ customer: 'failed' }));
  const dialable = dialableOf(chat.phone ?? '');
  const retry = (): void => panel.send({ type: 'customer.retry' });
  return (
    <div className="customer__card">
      <strong className="customer__name">{chat.name}</strong>
      <dl>
        <Fact name={text.phone}>
          {dialable ? <PhoneLink phone={dialable} /> : (chat.phone ?? text.noPhone)}
        </Fact>
        {customer?.username && <Fact name={text.username}>@{customer.username}</Fact>}
        {!!chat.tags?.length && (
          <Fact name={text.tags}>
            {chat.tags.map((tag) => (
              <Chip key={tag}>{tag}</Chip>
            ))}
          </Fact>
        )}
        {chat.note && <Fact name={text.note}>{chat.note}</Fact>}
        {!!customer?.otherChats.length && (
          <Fact name={text.otherChats}>
            {customer.otherChats.map(({ id, name, channel }) => (
              <Link key={id} href={chatUrl(id)}>{`${name} · ${channelText(channel).name}`}</Link>
            ))}
          </Fact>
        )}
      </dl>
      {hasFailed && (
        <Notice
          tone="warning"
          actions={<TextButton onPress={retry}>{ordersText.retry}</TextButton>}
        >
          {text.customerFailed}
        </Notice>
      )}
    </div>
  );
}

function Card(props: InPanel & InList & { chatPhone: string | null }): ReactNode {
  const { panel, list, order, chatPhone } = props;
  const today = useSelector(list, ({ context }) => context.overview?.today);
  return (
    <article className="customer__card" aria-label={orderText.title(order.number)}>
      <div className="customer__order-title">
        <strong>{orderText.number(order.number)}</strong>
        <span>{whenOf(order, today) || orderText.noDay}</span>
        <EditButton order={order} list={list} />
      </div>
      <p className="customer__labels">
        <Labels order={order} />
      </p>
      <Goods order={order} />
      <Destination order={order} />
      {order.phone && order.phone !== chatPhone && (
        <p>
          <PhoneLink phone={order.phone} />
        </p>
      )}
      <Total order={order} />
      <Marks order={order} list={list} />
      <p>
        <TextButton onPress={() => panel.send({ type: 'order.quote', order })}>
          {text.quote}
        </TextButton>
      </p>
    </article>
  );
}
