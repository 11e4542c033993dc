import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { text } from '../site-chat.text';
import type { FeedRef } from './feed.machine';

/** The region is always there, as screen readers announce only changes inside an existing one. */
export function OfflineNotice({ feed }: { feed: FeedRef | undefined }): ReactNode {
  const isOffline = useSelector(feed, (snapshot) => (snapshot?.context.failures ?? 0) > 0);
  return <div role="status">{isOffline && <p className="notice">{text.offline}</p>}</div>;
}
