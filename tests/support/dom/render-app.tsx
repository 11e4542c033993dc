import { act, render } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { browserRouter } from '../../../src/client/adapters/browser/router';
import { App } from '../../../src/client/app/App';
import type { Setting } from '../client/fake-ports';
import { startApp } from '../client/start-app';

/** The whole app on real machines and fake ports, opened at `path`. */
export function renderApp(setting: Setting = 'basic', path = '/') {
  window.history.replaceState(null, '', path);
  const app = startApp(setting, undefined, { router: browserRouter });
  render(<App app={app.actor} />);
  return { ...app, user: userEvent.setup() };
}

/** Does something behind the screen's back, such as answering a request, and lets it redraw. */
export const meanwhile = (happen: () => unknown) => act(async () => void (await happen()));
