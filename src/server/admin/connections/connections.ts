// Runs what the environment and the page have connected, and changes the page's at any time.
import pLimit from 'p-limit';
import type { ConnectionRequest } from '../../../contract/connection-requests';
import {
  MESSENGER_NAMES,
  type ConnectionName,
  type WireModelCheck,
} from '../../../contract/connections';
import type { LlmSettings } from '../../assistant/model/settings';
import { tryModel } from '../../assistant/model/trial';
import type { Engines } from '../../assistant/turns/engines';
import { loadMessengers, type Hub } from '../../channels/hub';
import type { Messenger, MessengerName } from '../../channels/messenger';
import { ConnectionRefused, Failure } from '../../platform/http/failure';
import { withDeadline } from '../../platform/timers';
import type { ShopJournal } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import type { Settings } from '../settings';
import { adapterSettingsOf, setUpMessenger } from './messengers';
import { setUpModel } from './model';
import {
  markOutranked,
  readConnections,
  removeConnection,
  saveConnection,
  type Stored,
} from './store';

/** How long disconnecting waits for a messenger to forget our webhook. */
const CLOSE_MS = 3_000;

export interface Connections {
  /** Connects the environment's messengers, or these in their place, and then the page's. */
  start(messengers?: Messenger[]): Promise<void>;
  /** Cuts short what is being checked, and resolves once nothing more can change. */
  stop(): Promise<void>;
  isFromEnvironment(name: ConnectionName): boolean;
  /** Stores and runs it if the service accepts it, and otherwise changes nothing. */
  connect(name: ConnectionName, request: ConnectionRequest): Promise<void>;
  disconnect(name: ConnectionName): Promise<void>;
  checkModel(): Promise<WireModelCheck>;
}

interface Options {
  db: Db;
  journal: ShopJournal;
  settings: Settings;
  hub: Pick<Hub, 'connect'>;
  engines: Pick<Engines, 'setModel'>;
}

export function createConnections({ db, journal, settings, hub, engines }: Options): Connections {
  const stopping = new AbortController();
  const turns = new Map<ConnectionName, pLimit.Limit>();
  const fromPage = new Map<MessengerName, Messenger>();
  let fromEnvironment: Messenger[] = [];
  let model: LlmSettings | null = null;

  const isFromEnvironment = (name: ConnectionName): boolean =>
    name === 'model' ? settings.llm !== null : fromEnvironment.some((one) => one.name === name);

  function runModel({ model: own }: Stored): void {
    model = own && !own.isPaused ? { ...own.fields, ...settings.llmLocks } : settings.llm;
    engines.setModel(model);
  }

  /** Makes these anew. The hub leaves the others running. */
  async function runMessengers(stored: Stored, names: readonly MessengerName[]): Promise<void> {
    for (const name of names) {
      const own = stored[name];
      const [messenger] =
        own && !own.isPaused
          ? await loadMessengers({ [name]: adapterSettingsOf(name, own.fields, settings)[name] })
          : [];
      if (messenger) fromPage.set(name, { ...messenger, isFromPage: true });
      else fromPage.delete(name);
    }
    await hub.connect([...fromEnvironment, ...fromPage.values()]);
  }

  /** One change of a connection at a time, each beginning from what the last one stored. */
  function change(name: ConnectionName, work: (stored: Stored) => Promise<void>): Promise<void> {
    if (isFromEnvironment(name)) throw new Failure('setting_locked');
    const inTurn = turns.get(name) ?? pLimit(1);
    turns.set(name, inTurn);
    return inTurn(async () => {
      await work(await readConnections(db));
      if (stopping.signal.aborted) return;
      const stored = await readConnections(db);
      if (name === 'model') runModel(stored);
      else await runMessengers(stored, [name]);
    });
  }

  return {
    async start(messengers) {
      fromEnvironment = messengers ?? (await loadMessengers(settings.messengers));
      const names = [
        ...fromEnvironment.map(({ name }) => name),
        ...(settings.llm ? ['model'] : []),
      ];
      await journal.write((tx) => markOutranked(tx, names));
      const stored = await readConnections(db);
      runModel(stored);
      await runMessengers(stored, MESSENGER_NAMES);
    },

    async stop() {
      stopping.abort();
      await Promise.all([...turns.values()].map((inTurn) => inTurn(() => undefined)));
    },

    isFromEnvironment,

    connect: (name, request) =>
      change(name, async (stored) => {
        const accepted =
          name === 'model'
            ? await setUpModel(request, stored.model?.fields, settings, stopping.signal)
            : await setUpMessenger(name, request, stored[name]?.fields, settings, stopping.signal);
        await journal.write((tx) => saveConnection(tx, name, accepted));
      }),

    async disconnect(name) {
      let dropped: Messenger | undefined;
      await change(name, async (stored) => {
        if (name !== 'model') dropped = fromPage.get(name);
        if (stored[name]) await journal.write((tx) => removeConnection(tx, name));
      });
      // It is disconnected whether or not the messenger hears of it.
      if (dropped?.close)
        await withDeadline(CLOSE_MS, stopping.signal, dropped.close).catch(() => undefined);
    },

    checkModel() {
      if (!model) throw new ConnectionRefused('other', 'Сначала подключите или включите модель.');
      return tryModel(model, stopping.signal);
    },
  };
}
