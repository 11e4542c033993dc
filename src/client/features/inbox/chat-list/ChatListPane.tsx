import { useSelector } from '@xstate/react';
import { use, useMemo, type ReactNode } from 'react';
import { chatsMatching } from '../../../model/chat';
import { inboxText } from '../inbox.text';
import type { ChatSearchRef } from '../search/chat-search.machine';
import { SearchBox } from '../search/SearchBox';
import { SlotsContext } from '../slots';
import { chatListText as text } from './chat-list.text';
import type { RowActors } from './ChatRow';
import { ChatRows } from './ChatRows';
import { ListNotices, NoRows } from './ListStates';

export function ChatListPane({
  chatSearch,
  ...actors
}: RowActors & { chatSearch: ChatSearchRef }): ReactNode {
  const { chatList } = actors;
  const { listTools } = use(SlotsContext);
  const list = useSelector(chatList, (snapshot) => snapshot);
  const search = useSelector(chatSearch, (snapshot) => snapshot);

  const { query, found } = search.context;
  const loaded = list.context.list.items;
  const filtered = useMemo(() => chatsMatching(loaded, query), [loaded, query]);
  const rows = search.matches('found') ? found.items : filtered;

  const more = search.matches('idle')
    ? list.can({ type: 'list.more' }) && (() => chatList.send({ type: 'list.more' }))
    : search.can({ type: 'search.more' }) && (() => chatSearch.send({ type: 'search.more' }));

  return (
    <section className="inbox__list" aria-label={text.label}>
      <header className="inbox__header">
        <div className="inbox__title-line">
          <h1 className="inbox__title">{inboxText.product}</h1>
          {listTools}
        </div>
        <SearchBox chatSearch={chatSearch} />
      </header>
      <ListNotices chatList={chatList} chatSearch={chatSearch} />
      {rows.length > 0 ? (
        <ChatRows key={query} rows={rows} onNearEnd={more || undefined} {...actors} />
      ) : (
        <NoRows chatList={chatList} chatSearch={chatSearch} />
      )}
    </section>
  );
}
