import { Button } from '@adobe/react-spectrum/Button';
import { SearchField } from '@adobe/react-spectrum/SearchField';
import Chat from '@spectrum-icons/workflow/Chat';
import Checkmark from '@spectrum-icons/workflow/Checkmark';
import Search from '@spectrum-icons/workflow/Search';
import { useSelector } from '@xstate/react';
import {
  use,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  type ComponentRef,
  type ReactNode,
} from 'react';
import { MAX_QUERY_LENGTH } from '../../../../contract/limits';
import { chatMatcher } from '../../../model/chat';
import type { PagingRef } from '../../../model/paging.machine';
import { Busy } from '../../../ui/Busy';
import { LoadFailed } from '../../../ui/LoadFailed';
import { Notice } from '../../../ui/Notice';
import { Placeholder } from '../../../ui/Placeholder';
import { TextButton } from '../../../ui/TextButton';
import type { Row } from '../chat-store/chat-rows';
import { chatIn } from '../chat-store/chat-store.machine';
import type { InboxRef } from '../inbox.machine';
import { inboxText } from '../inbox.text';
import { SlotsContext } from '../slots';
import { TeamTools } from '../TeamTools';
import { ListFilters } from '../waiting/ListFilters';
import type { WaitingListRef } from '../waiting/waiting-list.machine';
import { waitingText } from '../waiting/waiting.text';
import { chatListText as text } from './chat-list.text';
import { ChatRows } from './ChatRows';

interface Props {
  inbox: InboxRef;
}

export function ChatListPane({ inbox }: Props): ReactNode {
  const { listTools, listLead } = use(SlotsContext);
  // The buttons follow the first paint, as the rows' switches do.
  const isSettled = useDeferredValue(true, false);
  const team = useSelector(inbox, ({ context }) => context.team);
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
      {listLead}
      <ListNotices inbox={inbox} />
      {team && showsWaiting ? (
        <WaitingChats inbox={inbox} waitingList={team.waitingList} />
      ) : (
        <AllChats inbox={inbox} />
      )}
    </section>
  );
}

function SearchBox({ inbox }: Props): ReactNode {
  const { chatSearch, team } = useSelector(inbox, ({ context }) => context);
  const query = useSelector(chatSearch, ({ context }) => context.query);

  const field = useRef<ComponentRef<typeof SearchField>>(null);
  useEffect(() => {
    const focus = (): void => {
      field.current?.focus();
      field.current?.select();
    };
    return team?.shortcuts.on('search.wanted', focus).unsubscribe;
  }, [team]);

  return (
    <SearchField
      ref={field}
      aria-label={inboxText.search}
      placeholder={inboxText.searchPlaceholder}
      width="100%"
      maxLength={MAX_QUERY_LENGTH}
      value={query}
      onChange={(query) => chatSearch.send({ type: 'query.change', query })}
    />
  );
}

/** What is said above rows that stay on the screen. */
function ListNotices({ inbox }: Props): ReactNode {
  const { chatList, chatSearch } = useSelector(inbox, ({ context }) => context);
  const list = useSelector(chatList, (snapshot) => snapshot);
  const hasRows = useSelector(list.context.rows, ({ context }) => context.list.items.length > 0);
  const hasSearchFailed = useSelector(chatSearch, (snapshot) =>
    snapshot.matches({ asking: 'failed' }),
  );
  const { failure } = list.context;

  if (!hasRows) return null;
  if (list.matches('loading')) return <Notice tone="info">{text.loading}</Notice>;
  if (list.matches('error')) {
    const retry = (
      <TextButton onPress={() => chatList.send({ type: 'list.retry' })}>{text.retry}</TextButton>
    );
    return (
      <Notice tone="negative" title={text.error} actions={retry}>
        <span className="chat-list__reason">{failure && text.reason(failure)}</span>
      </Notice>
    );
  }
  if (!hasSearchFailed) return null;
  const retry = (
    <TextButton onPress={() => chatSearch.send({ type: 'search.retry' })}>{text.retry}</TextButton>
  );
  return (
    <Notice tone="negative" actions={retry}>
      {inboxText.searchFailed}
    </Notice>
  );
}

const NO_ROWS: readonly Row[] = [];
const noMatches = (
  <Placeholder icon={<Search />} title={text.noMatches} hint={text.noMatchesHint} />
);

const useRows = (paging: PagingRef<Row> | undefined): readonly Row[] =>
  useSelector(paging, (snapshot) => snapshot?.context.list.items ?? NO_ROWS);

/** Those of the rows whose chat matches the search box. */
function useMatching(inbox: InboxRef, rows: readonly Row[]): readonly Row[] {
  const { store, chatSearch } = useSelector(inbox, ({ context }) => context);
  const query = useSelector(chatSearch, ({ context }) => context.query.trim());
  const chats = useSelector(store, (snapshot) => (query === '' ? null : snapshot));
  return useMemo(() => {
    const matches = chatMatcher(query);
    return chats ? rows.filter(({ id }) => matches(chatIn(chats, id))) : rows;
  }, [rows, chats, query]);
}

function AllChats({ inbox }: Props): ReactNode {
  const { noChats } = use(SlotsContext);
  const { chatList, chatSearch } = useSelector(inbox, ({ context }) => context);
  const list = useSelector(chatList, (snapshot) => snapshot);
  const search = useSelector(chatSearch, (snapshot) => snapshot);
  const { failure, rows: pages } = list.context;
  const { results } = search.children;
  const loaded = useRows(pages);
  const [matching, found] = [useMatching(inbox, loaded), useRows(results)];
  const rows = search.matches({ asking: 'found' }) ? found : matching;

  if (rows.length > 0) {
    const paging = search.matches('idle') ? pages : results;
    return <ChatRows key={search.context.query} inbox={inbox} rows={rows} paging={paging} />;
  }
  if (loaded.length === 0 && list.matches('loading')) return <Busy label={text.loading} />;
  if (loaded.length === 0 && list.matches('error') && failure) {
    return (
      <LoadFailed
        title={text.error}
        hint={text.reason(failure)}
        onRetry={() => chatList.send({ type: 'list.retry' })}
      >
        {list.can({ type: 'demo.show' }) && (
          <Button variant="secondary" onPress={() => chatList.send({ type: 'demo.show' })}>
            {text.showDemo}
          </Button>
        )}
      </LoadFailed>
    );
  }
  if (list.matches('empty') && search.matches('idle')) {
    return (
      <Placeholder icon={<Chat />} title={text.empty} hint={text.emptyHint}>
        {noChats}
      </Placeholder>
    );
  }
  return search.hasTag('busy') ? <Busy label={inboxText.searching} /> : noMatches;
}

function WaitingChats({ inbox, waitingList }: Props & { waitingList: WaitingListRef }): ReactNode {
  const chatSearch = useSelector(inbox, ({ context }) => context.chatSearch);
  const search = useSelector(chatSearch, (snapshot) => snapshot);
  const paging = useSelector(waitingList, ({ context }) => context.rows);
  const hasFailed = useSelector(waitingList, (snapshot) => snapshot.matches({ rows: 'failed' }));
  const { items: waiting, hasGap } = useSelector(paging, ({ context }) => context.list);
  const [matching, found] = [useMatching(inbox, waiting), useRows(search.children.results)];
  const rows = useMemo(() => {
    const matches = new Map([...matching, ...found].map((row) => [row.id, row]));
    return waiting.flatMap(({ id }) => matches.get(id) ?? []);
  }, [waiting, matching, found]);

  if (rows.length > 0) {
    return (
      <ChatRows
        key={search.context.query}
        inbox={inbox}
        rows={rows}
        paging={paging}
        timers={waitingList}
      />
    );
  }
  if (waiting.length > 0 && !search.hasTag('busy')) return noMatches;
  if (waiting.length === 0 && !hasGap) {
    return (
      <Placeholder icon={<Checkmark />} title={waitingText.nobody} hint={waitingText.nobodyHint} />
    );
  }
  if (!hasFailed) return <Busy label={text.loading} />;
  return (
    <LoadFailed
      title={waitingText.failed}
      onRetry={() => waitingList.send({ type: 'list.retry' })}
    />
  );
}
