import { useSelector } from '@xstate/react';
import { use, useDeferredValue, useMemo, type ReactNode } from 'react';
import { chatsMatching } from '../../../model/chat';
import type { InboxRef } from '../inbox.machine';
import { inboxText } from '../inbox.text';
import { SearchBox } from '../search/SearchBox';
import { SlotsContext } from '../slots';
import { TeamTools } from '../TeamTools';
import { ListFilters } from '../waiting/ListFilters';
import { WaitingRows } from '../waiting/WaitingRows';
import { chatListText as text } from './chat-list.text';
import { ChatRows } from './ChatRows';
import { ListNotices, NoRows } from './ListStates';

export function ChatListPane({ inbox }: { inbox: InboxRef }): ReactNode {
  const { listTools } = use(SlotsContext);
  // The buttons follow the first paint, as the rows' switches do.
  const isSettled = useDeferredValue(true, false);
  const { chatList, chatSearch, team } = useSelector(inbox, ({ context }) => context);
  const showsWaiting = useSelector(team?.waitingList, (snapshot) =>
    snapshot?.matches({ filter: 'waiting' }),
  );

  return (
    <section className="inbox__list" aria-label={text.label}>
      <header className="inbox__header">
        <div className="inbox__title-line">
          <h1 className="inbox__title">{inboxText.product}</h1>
          {team && <TeamTools {...team} hasButtons={isSettled} />}
          {isSettled && listTools}
        </div>
        <SearchBox inbox={inbox} />
        {team && <ListFilters waitingList={team.waitingList} />}
      </header>
      <ListNotices chatList={chatList} chatSearch={chatSearch} />
      {team && showsWaiting ? (
        <WaitingRows inbox={inbox} waitingList={team.waitingList} />
      ) : (
        <AllRows inbox={inbox} />
      )}
    </section>
  );
}

function AllRows({ inbox }: { inbox: InboxRef }): ReactNode {
  const { chatList, chatSearch } = useSelector(inbox, ({ context }) => context);
  const list = useSelector(chatList, (snapshot) => snapshot);
  const search = useSelector(chatSearch, (snapshot) => snapshot);

  const { query, found } = search.context;
  const loaded = list.context.list.items;
  const filtered = useMemo(() => chatsMatching(loaded, query), [loaded, query]);
  const rows = search.matches('found') ? found.items : filtered;
  if (rows.length === 0) return <NoRows chatList={chatList} chatSearch={chatSearch} />;

  const more = search.matches('idle')
    ? list.can({ type: 'list.more' }) && (() => chatList.send({ type: 'list.more' }))
    : search.can({ type: 'search.more' }) && (() => chatSearch.send({ type: 'search.more' }));
  return <ChatRows key={query} inbox={inbox} rows={rows} onNearEnd={more || undefined} />;
}
