import { createRoot } from 'react-dom/client';
import { createActor, type InspectionEvent } from 'xstate';
import { readAppConfig } from './adapters/browser/app-config';
import { createBrowserPorts } from './adapters/browser/browser-ports';
import { makeInstallable } from './adapters/browser/installable';
import { createExtendedPorts } from './adapters/extended/extended-ports';
import { App } from './app/App';
import { createAppMachine } from './app/app.machine';

async function startInspector(): Promise<((event: InspectionEvent) => void) | undefined> {
  // Parcel drops this branch, and the import with it, from a production build.
  if (process.env.NODE_ENV !== 'production') {
    const mode = new URLSearchParams(window.location.search).get('inspect');
    if (mode !== null) {
      return (await import('./adapters/inspector/open-inspector')).openInspector(mode);
    }
  }
  return undefined;
}

/** Nothing is on screen yet that could offer to try again. */
const loadBasic = (): Promise<typeof import('./adapters/basic/basic-ports')> =>
  import('./adapters/basic/basic-ports').catch(() =>
    new Promise((resolve) => setTimeout(resolve, 3_000)).then(loadBasic),
  );

async function main(): Promise<void> {
  const config = readAppConfig(window.APP_CONFIG, window.location.hostname);
  const browser = createBrowserPorts(config.isExtended);
  if (config.isExtended) makeInstallable(browser.router);
  // Basic's forgiving parsers and demo chats are no part of Extended's first load.
  const server = config.isExtended
    ? createExtendedPorts(config.apiBase)
    : (await loadBasic()).createBasicPorts(config.apiBase, browser.now);

  const inspect = await startInspector();
  const app = createActor(createAppMachine({ ...browser, ...server }), {
    id: 'app',
    inspect,
  }).start();

  const container = document.getElementById('root');
  if (!container) throw new Error('The page has no #root');
  createRoot(container).render(<App app={app} />);
}

// `/config.js` runs after this script, whose own start-up thus overlaps the wait for that file.
document.addEventListener('DOMContentLoaded', () => void main());
