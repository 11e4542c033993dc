import { Button } from '@adobe/react-spectrum/Button';
import Chat from '@spectrum-icons/workflow/Chat';
import Search from '@spectrum-icons/workflow/Search';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Busy } from '../../../ui/Busy';
import { LoadFailed } from '../../../ui/LoadFailed';
import { Notice } from '../../../ui/Notice';
import { Placeholder } from '../../../ui/Placeholder';
import { TextButton } from '../../../ui/TextButton';
import { inboxText } from '../inbox.text';
import type { ChatSearchRef } from '../search/chat-search.machine';
import type { ChatListRef } from './chat-list.machine';
import { chatListText as text } from './chat-list.text';

interface Props {
  chatList: ChatListRef;
  chatSearch: ChatSearchRef;
}

/** What is said above rows that stay on the screen. */
export function ListNotices({ chatList, chatSearch }: Props): ReactNode {
  const list = useSelector(chatList, (snapshot) => snapshot);
  const hasSearchFailed = useSelector(chatSearch, (snapshot) => snapshot.matches('failed'));
  const {
    failure,
    list: { items },
  } = list.context;

  if (items.length === 0) return null;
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

/** What stands in place of the rows when there are none to show. */
export function NoRows({ chatList, chatSearch }: Props): ReactNode {
  const list = useSelector(chatList, (snapshot) => snapshot);
  const search = useSelector(chatSearch, (snapshot) => snapshot);
  const {
    failure,
    list: { items },
  } = list.context;

  if (items.length === 0 && list.matches('loading')) return <Busy label={text.loading} />;
  if (items.length === 0 && list.matches('error') && failure) {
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
  if (search.matches('idle'))
    return <Placeholder icon={<Chat />} title={text.empty} hint={text.emptyHint} />;
  if (search.hasTag('busy')) return <Busy label={inboxText.searching} />;
  return <Placeholder icon={<Search />} title={text.noMatches} hint={text.noMatchesHint} />;
}
