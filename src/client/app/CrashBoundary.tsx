import { Button } from '@adobe/react-spectrum/Button';
import Alert from '@spectrum-icons/workflow/Alert';
import { Component, type ReactNode } from 'react';
import { Placeholder } from '../ui/Placeholder';
import { appText } from './app.text';

/** Turns a crash of a view or an actor into a message and a way out. */
export class CrashBoundary extends Component<{ children: ReactNode }, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <main className="crash">
        <Placeholder
          icon={<Alert />}
          level={1}
          title={appText.crashed}
          hint={appText.crashedHint}
          isAlert
        >
          <Button variant="accent" onPress={() => window.location.reload()}>
            {appText.reload}
          </Button>
        </Placeholder>
      </main>
    );
  }
}
