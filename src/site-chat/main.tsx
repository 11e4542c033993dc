import { createRoot } from 'react-dom/client';
import { createActor } from 'xstate';
import { browserPage } from '../browser/page';
import { randomId } from '../browser/random-id';
import { shop } from './adapters/shop';
import { openStores } from './adapters/stores';
import { createVisitMachine } from './visit/visit.machine';
import { Visit } from './visit/Visit';

const visit = createActor(
  createVisitMachine({ shop, ...openStores(), page: browserPage, now: Date.now, newId: randomId }),
).start();

createRoot(document.getElementById('root')!).render(<Visit visit={visit} />);
