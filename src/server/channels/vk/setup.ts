import { z } from 'zod';
import { ConnectionRefused } from '../../platform/http/failure';
import type { Access, Profile } from '../messenger';
import { refusedAs } from '../setup-refusals';
import { createTransport } from '../transport/transport';
import { createVkApi } from './api';
import { createLongPoll } from './long-poll';
import { findCommunity } from './vk';

/** As VK's own form names them. */
const RIGHTS = { manage: '«управление сообществом»', messages: '«сообщения сообщества»' };
const NEW_KEY =
  'Создайте новый ключ и разрешите ему управление, сообщения, фотографии и документы.';

const granted = z.object({ permissions: z.array(z.object({ name: z.string() })) });

/** Finds the token's community, checks its rights, and turns on its messages and long poll. */
export async function setUpVk(
  settings: Access & { groupId?: string },
  signal: AbortSignal,
): Promise<{ groupId: string; profile: Profile }> {
  const transport = createTransport(settings);
  const api = createVkApi(transport, settings.apiRoot, settings.token);

  const { permissions } = await api('groups.getTokenPermissions', {}, granted, { signal }).catch(
    refusedAs('token', 'Это не ключ сообщества. Создайте ключ в управлении сообществом.'),
  );
  const missing = Object.entries(RIGHTS).flatMap(([right, words]) =>
    permissions.some(({ name }) => name === right) ? [] : words,
  );
  if (missing.length > 0) {
    throw new ConnectionRefused('rights', `Ключу не разрешено: ${missing.join(', ')}. ${NEW_KEY}`);
  }

  const found = await findCommunity(api, settings.groupId, signal).catch(
    refusedAs('field', 'Не удалось найти сообщество. Укажите его номер в разделе «Дополнительно».'),
  );
  const wanted = { group_id: found.groupId, messages: '1', bots_capabilities: '1' };
  await api('groups.setSettings', wanted, z.unknown(), { signal }).catch(
    refusedAs('rights', `ВКонтакте не разрешает включить сообщения сообщества. ${NEW_KEY}`),
  );
  await createLongPoll(api, transport, found.groupId)
    .open(signal)
    .catch(
      refusedAs('rights', `ВКонтакте не разрешает получать сообщения. ${NEW_KEY}`, 'unauthorized'),
    );
  return found;
}
