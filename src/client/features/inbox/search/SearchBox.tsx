import { SearchField } from '@adobe/react-spectrum/SearchField';
import { useSelector } from '@xstate/react';
import { useEffect, useRef, type ComponentRef, type ReactNode } from 'react';
import { MAX_QUERY_LENGTH } from '../../../../contract/limits';
import type { InboxRef } from '../inbox.machine';
import { inboxText as text } from '../inbox.text';

export function SearchBox({ inbox }: { inbox: InboxRef }): ReactNode {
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
      aria-label={text.search}
      placeholder={text.searchPlaceholder}
      width="100%"
      maxLength={MAX_QUERY_LENGTH}
      value={query}
      onChange={(query) => chatSearch.send({ type: 'query.change', query })}
    />
  );
}
