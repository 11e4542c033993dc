// A title may be cut, so a button's id carries the whole choice, and a press brings the id back.
import type { Button } from '../messenger';

const PREFIX = 'choice:';
const MAX_REPLY_BUTTONS = 3;
const MAX_REPLY_TITLE = 20;
const OPEN_LIST = 'Выбрать';

/** Reply buttons where they fit, and otherwise a list that opens on a tap. */
export function interactiveOf(text: string, buttons: Button[]): object {
  const body = { text };
  const rows = buttons.map(({ title, choice }) => ({ id: PREFIX + choice.trim(), title }));
  if (rows.length > MAX_REPLY_BUTTONS || rows.some(({ title }) => title.length > MAX_REPLY_TITLE)) {
    return { type: 'list', body, action: { button: OPEN_LIST, sections: [{ rows }] } };
  }
  const replies = rows.map((reply) => ({ type: 'reply', reply }));
  return { type: 'button', body, action: { buttons: replies } };
}

/** Another program's button says only its title. */
export const choiceOf = ({ id, title }: { id?: string; title: string }): string =>
  id?.startsWith(PREFIX) ? id.slice(PREFIX.length) : title;
