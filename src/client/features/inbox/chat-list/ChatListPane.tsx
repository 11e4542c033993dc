import { Button } from '@adobe/react-spectrum/Button';
import { SearchField } from '@adobe/react-spectrum/SearchField';
import Chat from '@spectrum-icons/workflow/Chat';
import Search from '@spectrum-icons/workflow/Search';
import { useSelector } from '@xstate/react';
import {
  memo,
  Suspense,
  use,
  useDeferredValue,
  useEffect,
  useRef,
  type ComponentRef,
  type ReactNode,
} from 'react';
import { MAX_QUERY_LENGTH } from '../../../../contract/limits';
import { Busy } from '../../../ui/Busy';
import { lazyView } from '../../../ui/lazy-view';
import { LoadFailed } from '../../../ui/LoadFailed';
import { Notice } from '../../../ui/Notice';
import { Placeholder } from '../../../ui/Placeholder';
import { TextButton } from '../../../ui/TextButton';
import type { InboxRef } from '../inbox.machine';
import { inboxText } from '../inbox.text';
import { SlotsContext } from '../slots';
import { TeamTools } from '../TeamTools';
import { ViewTabs } from '../views/ViewTabs';
import { chatListText as text } from './chat-list.text';
import { ChatRows } from './ChatRows';
import { useMatching, useRows } from './use-rows';

const ChatView = lazyView(async () => (await import('../views/ChatView')).ChatView);

interface Props {
  inbox: InboxRef;
}

export const ChatListPane = memo(function ChatListPane({ inbox }: Props): ReactNode {
  const { listTools, listLead } = use(SlotsContext);
  // The buttons follow the first paint, as the rows' switches do.
  const isSettled = useDeferredValue(true, false);
  const team = useSelector(inbox, ({ context }) => context.team);
  const hasView = useSelector(team?.viewChoice, (snapshot) => snapshot?.matches('chosen'));

  return (
    <section className="inbox__list" aria-label={text.label}>
      <header className="inbox__header">
        <div className="inbox__title-line">
          <h1 className="inbox__title">{inboxText.product}</h1>
          {team && <TeamTools {...team} hasButtons={isSettled} />}
          {isSettled && listTools}
        </div>
        <SearchBox inbox={inbox} />
        {team && <ViewTabs {...team} />}
      </header>
      {!hasView && listLead}
      <ListNotices inbox={inbox} />
      {team && hasView ? (
        <Suspense>
          <ChatView inbox={inbox} team={team} />
        </Suspense>
      ) : (
        <AllChats inbox={inbox} />
      )}
    </section>
  );
});

function SearchBox({ inbox }: Props): ReactNode {
  // Neither ever changes, whereas the inbox's context does with each chat that is opened.
  const { chatSearch, team } = inbox.getSnapshot().context;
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

const noMatches = (
  <Placeholder icon={<Search />} title={text.noMatches} hint={text.noMatchesHint} />
);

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
