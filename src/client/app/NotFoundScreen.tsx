import { Button } from '@adobe/react-spectrum/Button';
import Help from '@spectrum-icons/workflow/Help';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { Placeholder } from '../ui/Placeholder';
import { appText } from './app.text';

export function NotFoundScreen(): ReactNode {
  const [, navigate] = useLocation();
  return (
    <Placeholder icon={<Help />} level={1} title={appText.notFound} hint={appText.notFoundHint}>
      <Button variant="accent" onPress={() => navigate('/')}>
        {appText.toChats}
      </Button>
    </Placeholder>
  );
}
