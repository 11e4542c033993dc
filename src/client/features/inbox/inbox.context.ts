import type { Chat } from '../../model/chat';
import type { AlertsRef } from './alerts/alerts.machine';
import type { CalendarRef } from './calendar/calendar.machine';
import type { ChatListRef } from './chat-list/chat-list.machine';
import type { ConversationRef } from './conversation/conversation.machine';
import type { OutboxRef } from './outbox/outbox.machine';
import type { ChatSearchRef } from './search/chat-search.machine';
import type { ChatSelectionRef } from './selection/chat-selection.machine';
import type { ShortcutsRef } from './shortcuts/shortcuts.machine';
import type { WaitingListRef } from './waiting/waiting-list.machine';

/** The actors that exist only with our server. */
export interface Team {
  waitingList: WaitingListRef;
  alerts: AlertsRef;
  shortcuts: ShortcutsRef;
}

export interface InboxContext {
  chatList: ChatListRef;
  chatSearch: ChatSearchRef;
  chatSelection: ChatSelectionRef;
  outbox: OutboxRef;
  calendar: CalendarRef;
  team: Team | null;
  /** By chat id, the most recently opened last. */
  conversations: ReadonlyMap<string, ConversationRef>;
  open: ConversationRef | null;
}

export function rowOf({ chatList, chatSearch, team }: InboxContext, chatId: string): Chat | null {
  const isWanted = ({ id }: Chat): boolean => id === chatId;
  return (
    chatList.getSnapshot().context.list.items.find(isWanted) ??
    chatSearch.getSnapshot().context.found.items.find(isWanted) ??
    team?.waitingList.getSnapshot().context.list.items.find(isWanted) ??
    null
  );
}

/** Where the chat's switch stands on the screen, or true if nothing has said. */
export const aiEnabledIn = (context: InboxContext, chatId: string): boolean =>
  context.chatList.getSnapshot().context.wantedAi.get(chatId) ??
  rowOf(context, chatId)?.aiEnabled ??
  context.conversations.get(chatId)?.getSnapshot().context.details?.aiEnabled ??
  true;

/** The chat after the open one in the waiting line, or else the one that has waited longest. */
export function nextWaiting({ team, chatSelection }: InboxContext): Chat | undefined {
  const line = team?.waitingList.getSnapshot().context.list.items ?? [];
  const openId = chatSelection.getSnapshot().context.chatId;
  return line[line.findIndex(({ id }) => id === openId) + 1] ?? line[0];
}
