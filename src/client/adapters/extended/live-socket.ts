import { liveFrame, type WireChange } from '../../../contract/live';
import type { LiveChanges, SocketEvent } from '../../model/live';
import type { LivePort } from '../../model/ports/live';
import { parseReply } from '../http/http';
import { chatFromWire, exampleFromWire, messageFromWire, recordFromWire } from './from-wire';

function sortChanges(changes: WireChange[]): LiveChanges {
  const sorted: LiveChanges = { chats: [], messages: [], records: [], examples: [], shop: null };
  for (const change of changes) {
    switch (change.kind) {
      case 'chat':
        sorted.chats.push({ put: chatFromWire(change.chat) });
        break;
      case 'chat.deleted':
        sorted.chats.push({ remove: change.id });
        break;
      case 'message':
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
      case 'shop':
        sorted.shop = change.shop;
        break;
    }
  }
  return sorted;
}

function eventOf(data: string): SocketEvent {
  const frame = parseReply(data, liveFrame);
  switch (frame.type) {
    case 'changes':
      return { type: 'socket.changed', seq: frame.seq, changes: sortChanges(frame.changes) };
    case 'reset':
      return { type: 'socket.reset', seq: frame.seq };
    case 'heartbeat':
      return { type: 'socket.pulsed' };
  }
}

export const createLiveSocket = (apiBase: string): LivePort => ({
  connect(since, listener) {
    const url = new URL(`${apiBase}/live`, window.location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    if (since !== null) url.searchParams.set('since', String(since));

    const socket = new WebSocket(url);
    socket.onclose = () => listener({ type: 'socket.closed' });
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      let event: SocketEvent;
      try {
        event = eventOf(data);
      } catch {
        // Skipping a frame would lose its changes silently; closing shows the notice.
        event = { type: 'socket.closed' };
      }
      listener(event);
    };
    return () => {
      socket.onclose = socket.onmessage = null;
      socket.close();
    };
  },
});
