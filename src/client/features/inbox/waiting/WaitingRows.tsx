import Checkmark from '@spectrum-icons/workflow/Checkmark';
import Search from '@spectrum-icons/workflow/Search';
import { useSelector } from '@xstate/react';
import { useMemo, type ReactNode } from 'react';
import { chatsMatching } from '../../../model/chat';
import { Busy } from '../../../ui/Busy';
import { LoadFailed } from '../../../ui/LoadFailed';
import { Placeholder } from '../../../ui/Placeholder';
import { chatListText } from '../chat-list/chat-list.text';
import { ChatRows } from '../chat-list/ChatRows';
import type { InboxRef } from '../inbox.machine';
import type { WaitingListRef } from './waiting-list.machine';
import { waitingText as text } from './waiting.text';

export function WaitingRows({
  inbox,
  waitingList,
}: {
  inbox: InboxRef;
  waitingList: WaitingListRef;
}): ReactNode {
  const chatSearch = useSelector(inbox, ({ context }) => context.chatSearch);
  const { query, found } = useSelector(chatSearch, ({ context }) => context);
  const waiting = useSelector(waitingList, ({ context }) => context.list.items);
  const isSearching = useSelector(chatSearch, (snapshot) => snapshot.hasTag('busy'));
  const isKnown = useSelector(waitingList, ({ context }) => !context.list.hasGap);
  const hasFailed = useSelector(waitingList, (snapshot) => snapshot.matches({ rows: 'failed' }));
  const hasMore = useSelector(waitingList, (snapshot) => snapshot.can({ type: 'waiting.more' }));

  const rows = useMemo(() => {
    const matches = new Map(
      [...chatsMatching(waiting, query), ...found.items].map((chat) => [chat.id, chat]),
    );
    return waiting.flatMap(({ id }) => matches.get(id) ?? []);
  }, [waiting, query, found.items]);

  if (rows.length > 0) {
    const more = hasMore ? () => waitingList.send({ type: 'waiting.more' }) : undefined;
    return <ChatRows key={query} inbox={inbox} rows={rows} timers={waitingList} onNearEnd={more} />;
  }
  if (waiting.length > 0 && !isSearching)
    return (
      <Placeholder
        icon={<Search />}
        title={chatListText.noMatches}
        hint={chatListText.noMatchesHint}
      />
    );
  if (waiting.length === 0 && isKnown)
    return <Placeholder icon={<Checkmark />} title={text.nobody} hint={text.nobodyHint} />;
  if (!hasFailed) return <Busy label={chatListText.loading} />;
  return (
    <LoadFailed title={text.failed} onRetry={() => waitingList.send({ type: 'waiting.refresh' })} />
  );
}
