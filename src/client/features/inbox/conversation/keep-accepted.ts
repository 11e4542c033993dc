import type { Message } from '../../../model/message';
import type { Page } from '../../../model/paged-list';

const isProvisional = ({ id, clientId }: Message): boolean => id === clientId;

/**
 * A server may accept a message and list it only later. Until it does, our copy stays, or the
 * operator would send it again. With no id to go by, any new message of the shop's stands for one.
 */
export function keepAccepted(shown: readonly Message[], page: Page<Message>): Page<Message> {
  const accepted = shown.filter(isProvisional);
  if (accepted.length === 0) return page;

  const known = new Set(shown.filter((message) => !isProvisional(message)).map(({ id }) => id));
  const listed = page.items.filter(({ id, role }) => role === 'BOT' && !known.has(id)).length;
  return {
    ...page,
    items: [...accepted.slice(0, Math.max(accepted.length - listed, 0)), ...page.items],
  };
}
