import { darkTheme } from '@adobe/react-spectrum/darkTheme';
import { defaultTheme } from '@adobe/react-spectrum/defaultTheme';
import { ToastContainer } from '@adobe/react-spectrum/Toast';
import { Provider } from '@react-spectrum/provider';
import type { ReactNode } from 'react';
import type { AppRef } from './app.machine';
import { CrashBoundary } from './CrashBoundary';
import { Shell } from './Shell';
import './app.css';

/** Spectrum's charcoal palette at night, which is calmer than its black one. */
const theme = { ...defaultTheme, dark: darkTheme.light };

export function App({ app }: { app: AppRef }): ReactNode {
  return (
    <Provider theme={theme} locale="ru-RU" UNSAFE_className="app">
      <CrashBoundary>
        <Shell app={app} />
      </CrashBoundary>
      <ToastContainer placement="bottom end" />
    </Provider>
  );
}
