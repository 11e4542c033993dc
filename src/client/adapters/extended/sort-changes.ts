import type { WireChange } from '../../../contract/live';
import type { LiveChanges } from '../../model/live';
import { chatFromWire, exampleFromWire, messageFromWire, recordFromWire } from './from-wire';

export function sortChanges(changes: WireChange[]): LiveChanges {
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
