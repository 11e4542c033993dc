import { SearchField } from '@adobe/react-spectrum/SearchField';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { MAX_QUERY_LENGTH } from '../../../../contract/limits';
import { inboxText as text } from '../inbox.text';
import type { ChatSearchRef } from './chat-search.machine';

export function SearchBox({ chatSearch }: { chatSearch: ChatSearchRef }): ReactNode {
  const query = useSelector(chatSearch, ({ context }) => context.query);
  return (
    <SearchField
      aria-label={text.search}
      placeholder={text.searchPlaceholder}
      width="100%"
      maxLength={MAX_QUERY_LENGTH}
      value={query}
      onChange={(query) => chatSearch.send({ type: 'query.change', query })}
    />
  );
}
