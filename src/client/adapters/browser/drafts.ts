import type { DraftsPort } from '../../model/ports/browser';
import type { Shelf } from './shelf';

export const createDrafts = (shelf: Shelf): DraftsPort => ({
  read: (chatId) => shelf.get(chatId) ?? '',
  write: (chatId, text) => (text === '' ? shelf.remove(chatId) : shelf.set(chatId, text)),
});
