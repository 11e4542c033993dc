import { fold } from '../../contract/fold';
import type { ChatPatch } from '../../contract/requests';
import { moveSwitch, resumeAssistant } from '../assistant/conduct/chat-state';
import type { Tx } from '../live/journal';
import { keepIfSample } from '../samples/store';
import { updateChat } from './store';
import type { ChatRow } from './wire';

async function editCard(tx: Tx, chat: ChatRow, patch: ChatPatch): Promise<ChatRow> {
  const { name = chat.name, note = chat.note } = patch;
  const tags = patch.tags ? JSON.stringify(patch.tags) : chat.tags;
  if (name === chat.name && note === chat.note && tags === chat.tags) return chat;
  await keepIfSample(tx, chat);
  const renaming = name !== chat.name && { name, name_folded: fold(name), is_renamed: 1 as const };
  return updateChat(tx, chat.id, { ...renaming, note, tags });
}

async function setAi(tx: Tx, chat: ChatRow, { aiEnabled }: ChatPatch): Promise<ChatRow> {
  const isOn = chat.ai_enabled === 1;
  if (aiEnabled && isOn) return resumeAssistant(tx, chat);
  if (aiEnabled === undefined || aiEnabled === isOn) return chat;
  await keepIfSample(tx, chat);
  return moveSwitch(tx, chat, aiEnabled);
}

/** Applies an operator's changes. A field that already has its value is no change. */
export const editChat = async (tx: Tx, chat: ChatRow, patch: ChatPatch): Promise<ChatRow> =>
  setAi(tx, await editCard(tx, chat, patch), patch);
