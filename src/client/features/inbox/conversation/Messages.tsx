import Chat from '@spectrum-icons/workflow/Chat';
import { shallowEqual, useSelector } from '@xstate/react';
import { useMemo, type ReactNode } from 'react';
import { Busy } from '../../../ui/Busy';
import { Placeholder } from '../../../ui/Placeholder';
import type { CalendarRef } from '../calendar/calendar.machine';
import { useToday } from '../calendar/use-today';
import type { OutboxRef } from '../outbox/outbox.machine';
import { conversationText as text } from './conversation.text';
import { groupByDay } from './group-by-day';
import type { HistoryRef } from './history.machine';
import { Timeline } from './Timeline';

interface Props {
  history: HistoryRef;
  outbox: OutboxRef;
  calendar: CalendarRef;
}

export function Messages({ history, outbox, calendar }: Props): ReactNode {
  const today = useToday(calendar);
  const snapshot = useSelector(history, (snapshot) => snapshot);
  const { chatId, list, sought } = snapshot.context;
  const unsent = useSelector(
    outbox,
    ({ context }) => context.pending.filter(({ message }) => message.chatId === chatId),
    shallowEqual,
  );
  const rows = useMemo(() => groupByDay(list.items, unsent), [list.items, unsent]);

  if (rows.length > 0) {
    const loadOlder = (): void => history.send({ type: 'history.more' });
    const onNearTop = snapshot.can({ type: 'history.more' }) ? loadOlder : undefined;
    return <Timeline rows={rows} today={today} sought={sought} onNearTop={onNearTop} />;
  }
  if (snapshot.matches('loading')) return <Busy label={text.loading} />;
  if (snapshot.matches('failed')) return <div className="timeline" />;
  return <Placeholder icon={<Chat />} level={3} title={text.empty} hint={text.emptyHint} />;
}
