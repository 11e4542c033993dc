import { Button } from '@adobe/react-spectrum/Button';
import { Checkbox } from '@adobe/react-spectrum/Checkbox';
import Checkmark from '@spectrum-icons/workflow/Checkmark';
import Search from '@spectrum-icons/workflow/Search';
import { useSelector } from '@xstate/react';
import { Suspense, useMemo, type ReactNode } from 'react';
import type { Chat } from '../../../model/chat';
import type { PagingRef } from '../../../model/paging.machine';
import { Busy } from '../../../ui/Busy';
import { lazyView } from '../../../ui/lazy-view';
import { LoadFailed } from '../../../ui/LoadFailed';
import { Notice } from '../../../ui/Notice';
import { Placeholder } from '../../../ui/Placeholder';
import { TextButton } from '../../../ui/TextButton';
import { useNextPage } from '../../../ui/use-next-page';
import { chatListText } from '../chat-list/chat-list.text';
import type { RowParts } from '../chat-list/ChatRow';
import { ChatRows } from '../chat-list/ChatRows';
import { useMatching, useRows } from '../chat-list/use-rows';
import type { Row } from '../chat-store/chat-rows';
import { chatIn } from '../chat-store/chat-store.machine';
import type { PolledRowsRef } from '../chat-store/polled-rows.machine';
import type { InboxRef, Team } from '../inbox.machine';
import { waitingText } from '../waiting/waiting.text';
import { snoozeTime } from '../work/snooze-times';
import type { BulkCloseRef } from './bulk-close.machine';
import { hasLabels, type ChatViewRef } from './chat-view.machine';
import { viewsText as text } from './views.text';
import './views.css';

const ViewTools = lazyView(async () => (await import('./ViewTools')).ViewTools);

interface Props {
  inbox: InboxRef;
  team: Team;
  view: ChatViewRef;
}

const loading = <Busy label={chatListText.loading} />;

/** Any list but the plain one of all chats. */
export function ChatView({ inbox, team }: Omit<Props, 'view'>): ReactNode {
  const loader = useSelector(team.viewChoice, ({ children }) => children.loader);
  const code = useSelector(loader, (snapshot) => snapshot);
  const view = code?.context.screen;
  if (view) return <Listed inbox={inbox} team={team} view={view} />;
  if (!code?.matches('failed')) return loading;
  return (
    <LoadFailed title={chatListText.error} onRetry={() => loader?.send({ type: 'screen.retry' })} />
  );
}

interface List {
  rows: readonly Row[];
  paging: PagingRef<Row> | undefined;
  /** Whether having no rows means that there are none. */
  isKnown: boolean;
  retry: (() => void) | null;
}

function usePolled(list: PolledRowsRef | undefined): List {
  const paging = useSelector(list, (snapshot) => snapshot?.context.rows);
  const hasFailed = useSelector(list, (snapshot) => snapshot?.matches('failed'));
  const isKnown = useSelector(paging, (snapshot) => {
    const loaded = snapshot?.context.list;
    return loaded?.next === null && !loaded.hasGap;
  });
  const retry = hasFailed ? () => list?.send({ type: 'list.retry' }) : null;
  return { rows: useRows(paging), paging, isKnown, retry };
}

/** The waiting chats are all here already, so they are filtered in place. */
function useWaiting({ inbox, team: { waitingList }, view }: Props): List {
  const { store, chatSearch, filter } = useSelector(
    view,
    ({ context }) => context,
    (a, b) => a.filter === b.filter,
  );
  const search = useSelector(chatSearch, (snapshot) => snapshot);
  const all = usePolled(useSelector(waitingList, ({ context }) => context.list));
  const items = all.rows;
  const [matching, found] = [useMatching(inbox, items), useRows(search.children.results)];
  const rows = useMemo(() => {
    const matches = new Map([...matching, ...found].map((row) => [row.id, row]));
    return items
      .flatMap(({ id }) => matches.get(id) ?? [])
      .filter(({ id }) => hasLabels(chatIn(store.getSnapshot(), id), filter));
  }, [items, matching, found, store, filter]);

  return { ...all, rows, isKnown: all.isKnown && !search.hasTag('busy') };
}

function Listed(props: Props): ReactNode {
  const { inbox, team, view } = props;
  const { filter, q, bulkClose } = useSelector(
    view,
    ({ context }) => context,
    (a, b) => a.filter === b.filter && a.q === b.q,
  );
  const hasTools = useSelector(team.viewChoice, (snapshot) =>
    snapshot.matches({ chosen: 'withTools' }),
  );
  const canClose = hasTools && filter.view !== 'done' && filter.view !== 'spam';
  const isPicking = useSelector(bulkClose, (snapshot) => !snapshot.matches('off')) && canClose;
  const isWaiting = filter.view === 'waiting';
  const waiting = useWaiting(props);
  const fetched = usePolled(useSelector(view, ({ children }) => children.list));
  const { rows, paging, isKnown, retry } = isWaiting ? waiting : fetched;
  useNextPage(paging, rows.length === 0);

  const parts = useMemo(
    (): RowParts => ({
      isAllWaiting: isWaiting,
      time: (chat) => timeOf(chat, view, isWaiting),
      control: isPicking ? (chat) => <Pick bulkClose={bulkClose} chat={chat} /> : undefined,
    }),
    [view, bulkClose, isWaiting, isPicking],
  );
  const hasLabel = Boolean(filter.channel ?? filter.tag);
  const isNarrowed = filter.view !== 'all' || hasLabel;
  const showAll = (): void =>
    team.viewChoice.send({
      type: 'filter.change',
      change: { view: 'all', channel: undefined, tag: undefined },
    });

  function instead(): ReactNode {
    if (retry)
      return (
        <LoadFailed title={isWaiting ? text.waitingFailed : chatListText.error} onRetry={retry} />
      );
    if (!isKnown) return loading;
    if (q && !isNarrowed) {
      return (
        <Placeholder
          icon={<Search />}
          title={chatListText.noMatches}
          hint={chatListText.noMatchesHint}
        />
      );
    }
    const isSought = q !== '' || hasLabel;
    const [title, hint] = isSought
      ? [text.nothingHere, text.nothingHereHint]
      : text.empty[filter.view];
    return (
      <Placeholder icon={isSought ? <Search /> : <Checkmark />} title={title} hint={hint}>
        {isNarrowed && (
          <Button variant="secondary" onPress={showAll}>
            {q ? text.searchAll : text.showAll}
          </Button>
        )}
      </Placeholder>
    );
  }

  return (
    <>
      <Suspense>
        {hasTools && (
          <ViewTools choice={team.viewChoice} view={view} closable={canClose ? rows : []} />
        )}
      </Suspense>
      {rows.length > 0 && retry && (
        <Notice
          tone="negative"
          actions={<TextButton onPress={retry}>{chatListText.retry}</TextButton>}
        >
          {text.stale}
        </Notice>
      )}
      {rows.length > 0 && q && isNarrowed && (
        <Notice tone="info" actions={<TextButton onPress={showAll}>{text.searchAll}</TextButton>}>
          {text.searchesHere}
        </Notice>
      )}
      {rows.length > 0 ? (
        <ChatRows
          key={JSON.stringify([filter, q])}
          inbox={inbox}
          rows={rows}
          paging={paging}
          parts={parts}
        />
      ) : (
        instead()
      )}
    </>
  );
}

function timeOf(
  { waitingSince, snoozedUntil }: Chat,
  view: ChatViewRef,
  isWaiting: boolean,
): ReactNode {
  if (isWaiting && waitingSince !== null) return <WaitTimer view={view} since={waitingSince} />;
  return snoozedUntil && text.until(snoozeTime(Date.parse(snoozedUntil)));
}

function WaitTimer({ view, since }: { view: ChatViewRef; since: number }): ReactNode {
  const duration = useSelector(view, ({ context }) => waitingText.duration(context.now - since));
  return (
    <span className="wait-timer">
      <span className="visually-hidden">{waitingText.waits} </span>
      {duration}
    </span>
  );
}

function Pick({ bulkClose, chat }: { bulkClose: BulkCloseRef; chat: Chat }): ReactNode {
  const isPicked = useSelector(bulkClose, ({ context }) =>
    context.picked.some(({ id }) => id === chat.id),
  );
  return (
    <Checkbox
      isEmphasized
      UNSAFE_className="chat-row__pick"
      aria-label={text.pick(chat.name)}
      isSelected={isPicked}
      onChange={(isPicked) => bulkClose.send({ type: 'chats.pick', ids: [chat.id], isPicked })}
    />
  );
}
