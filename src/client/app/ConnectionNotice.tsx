import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Notice } from '../ui/Notice';
import { appText } from './app.text';
import type { ConnectionRef } from '../../browser/connection.machine';

export function ConnectionNotice({ connection }: { connection: ConnectionRef }): ReactNode {
  const isOffline = useSelector(connection, (snapshot) => snapshot.hasTag('offline'));
  return isOffline && <Notice tone="warning">{appText.offline}</Notice>;
}
