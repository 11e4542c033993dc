import * as z from 'zod/mini';
import { isUnknownTo, openSocket, variantsOf } from '../../../browser/socket';
import {
  catchUpFrame,
  liveFrame,
  PAGE_SEQ_METRIC,
  wireChange,
  type CatchUpFrame,
  type ViewingFrame,
  type WireChange,
} from '../../../contract/live';
import type { LiveChanges, LiveNews } from '../../model/live';
import type { LivePort, PresencePort } from '../../model/ports/shop';
import type { Api } from './api';
import {
  chatFromWire,
  exampleFromWire,
  messageFromWire,
  productFromWire,
  recordFromWire,
} from './from-wire';

/** Drops the changes whose kind a later server added, and keeps the rest of their batch. */
function withKnownKinds(json: unknown): unknown {
  const frame: { changes?: unknown[] } = Object(json);
  const changes = frame.changes?.filter((change) => !isUnknownTo(wireChange, change));
  return { ...frame, changes };
}

function sortChanges(changes: WireChange[]): LiveChanges {
  const sorted: LiveChanges = {
    chats: [],
    messages: [],
    records: [],
    examples: [],
    products: [],
    isCatalogueChanged: false,
    areOrdersChanged: false,
    shop: null,
  };
  for (const change of changes) {
    switch (change.kind) {
      case 'chat':
        sorted.chats.push({ put: chatFromWire(change.chat) });
        break;
      case 'chat.deleted':
        sorted.chats.push({ remove: change.id });
        break;
      case 'message':
      case 'note':
        sorted.messages.push({
          chatId: change.message.chatId,
          message: messageFromWire(change.message),
        });
        break;
      case 'record':
        sorted.records.push({ put: recordFromWire(change.record) });
        break;
      case 'example':
        sorted.examples.push({ put: exampleFromWire(change.example) });
        break;
      case 'entry.deleted':
        sorted.records.push({ remove: change.id });
        sorted.examples.push({ remove: change.id });
        break;
      case 'product':
        sorted.products.push({ put: productFromWire(change.product) });
        break;
      case 'product.deleted':
        sorted.products.push({ remove: change.id });
        break;
      case 'catalogue':
        sorted.isCatalogueChanged = true;
        break;
      case 'order':
        sorted.areOrdersChanged = true;
        break;
      case 'shop':
        sorted.shop = change.shop;
        break;
    }
  }
  return sorted;
}

const newsOf = (frame: CatchUpFrame): LiveNews =>
  frame.type === 'reset'
    ? { type: 'live.reset', seq: frame.seq }
    : { type: 'live.changed', seq: frame.seq, changes: sortChanges(frame.changes) };

/** Null where the host or the browser does not tell. The first news is then a `reset`. */
function seqOfPage(): number | null {
  const [page] = performance.getEntriesByType?.('navigation') ?? [];
  const metrics = (page as PerformanceNavigationTiming | undefined)?.serverTiming;
  const seq = metrics?.find(({ name }) => name === PAGE_SEQ_METRIC)?.description ?? '';
  return /^\d+$/.test(seq) ? Number(seq) : null;
}

function queryFor(lastHeard: number | null): string {
  const since = lastHeard ?? seqOfPage();
  return `kinds=${variantsOf(wireChange).join()}${since === null ? '' : `&since=${since}`}`;
}

/** `onClose` hears of every socket that the server ends, which is how it ends a session's. */
export function createLiveSocket(
  apiBase: string,
  api: Api,
  onClose: () => void,
): { live: LivePort; presence: PresencePort } {
  let current: ReturnType<typeof openSocket> | undefined;
  let viewing: { chatId: string; listener: Parameters<PresencePort['view']>[1] } | null = null;

  const tellViewing = (): void =>
    current?.send({ type: 'viewing', chatId: viewing?.chatId ?? null } satisfies ViewingFrame);

  const live: LivePort = {
    async catchUp({ since }, signal) {
      const json = await api.call(z.unknown(), { path: `/changes?${queryFor(since)}`, signal });
      return newsOf(catchUpFrame.parse(withKnownKinds(json)));
    },
    connect({ since }, listener) {
      const socket = (current = openSocket<LiveNews>(
        {
          url: `${apiBase}/live?${queryFor(since)}`,
          frames: liveFrame,
          read(json) {
            const frame = liveFrame.parse(withKnownKinds(json));
            switch (frame.type) {
              case 'changes':
              case 'reset':
                return newsOf(frame);
              case 'heartbeat':
                return { type: 'socket.pulsed' };
              case 'presence':
                if (viewing?.chatId === frame.chatId) viewing.listener(frame.others);
            }
          },
          onOpen: tellViewing,
          onClose,
        },
        listener,
      ));
      return () => {
        socket.close();
        viewing?.listener([]);
      };
    },
  };

  const presence: PresencePort = {
    view(chatId, listener) {
      const own = (viewing = { chatId, listener });
      tellViewing();
      return () => {
        if (viewing !== own) return;
        viewing = null;
        tellViewing();
      };
    },
  };
  return { live, presence };
}
