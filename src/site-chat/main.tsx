import { createRoot } from 'react-dom/client';
import { createActor } from 'xstate';
import { randomId } from '../client/model/random-id';
import { createMemory } from './adapters/memory';
import { watchNetwork } from './adapters/network';
import { httpShop } from './adapters/shop';
import { listenToShop } from './adapters/socket';
import { createVisitMachine } from './visit/visit.machine';
import { Visit } from './visit/Visit';

const visit = createActor(
  createVisitMachine({
    shop: httpShop,
    listen: listenToShop,
    watchNetwork,
    memory: createMemory(() => window.localStorage),
    now: Date.now,
    newId: randomId,
  }),
).start();

createRoot(document.getElementById('root')!).render(<Visit visit={visit} />);
