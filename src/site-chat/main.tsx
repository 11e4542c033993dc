import { createRoot } from 'react-dom/client';
import { createActor } from 'xstate';
import { browserPage } from '../browser/page';
import { randomId } from '../browser/random-id';
import { textColorOn, type ChatLook } from '../contract/widget';
import { closedShop, meetHost, memoryStorage, watchPreview } from './adapters/host';
import { shop } from './adapters/shop';
import { openStores } from './adapters/stores';
import type { Ports } from './model/ports';
import { text } from './site-chat.text';
import { createVisitMachine, type VisitRef } from './visit/visit.machine';
import { Visit } from './visit/Visit';

/** Set by `/chat-config.js`, so the page never shows without its consent box. */
declare const CHAT_LOOK: ChatLook;

const root = createRoot(document.getElementById('root')!);

function start(own: Partial<Ports>, storage?: Storage): VisitRef {
  const ports: Ports = {
    shop,
    look: CHAT_LOOK,
    ...openStores(storage && (() => storage)),
    page: browserPage,
    now: Date.now,
    newId: randomId,
    ...own,
  };
  const { look, host } = ports;
  document.title = look.name || text.title;
  document.body.style.setProperty('--accent', look.color);
  document.body.style.setProperty('--on-accent', textColorOn(look.color));
  const visit = createActor(createVisitMachine(ports)).start();
  root.render(<Visit visit={visit} look={look} host={host} />);
  return visit;
}

const place = window.parent === window ? '' : location.search;
if (place === '?widget') {
  void meetHost().then(({ storage, host }) => start({ host }, storage));
} else if (place === '?preview') {
  let visit: VisitRef | undefined;
  watchPreview((draft) => {
    visit?.stop();
    const look = { ...CHAT_LOOK, ...draft };
    visit = start({ look, shop: closedShop(text.preview) }, memoryStorage());
  });
} else start({});
