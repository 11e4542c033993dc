import type { LiveFrame } from '../../contract/live';
import type { Operator } from '../platform/http/guard';

type PresenceFrame = Extract<LiveFrame, { type: 'presence' }>;

interface Viewer {
  /** Equal for two tabs of one operator. */
  identity: number | symbol;
  name: string | null;
  chatId: string | null;
  /** The last frame sent, as JSON. */
  told: string | null;
  send(frame: PresenceFrame): void;
}

/** Who has which chat open. Each viewer is told of the others on arrival and on every change. */
export class Presence {
  private readonly viewers = new Set<Viewer>();

  /** Returns the way to say which chat this socket views, until `closed` aborts. */
  join(
    operator: Operator | undefined,
    send: Viewer['send'],
    closed: AbortSignal,
  ): (chatId: string | null) => void {
    const viewer: Viewer = {
      identity: operator?.id ?? Symbol(),
      name: operator?.name ?? null,
      chatId: null,
      told: null,
      send,
    };
    const view = (chatId: string | null): void => {
      const left = viewer.chatId;
      viewer.chatId = chatId;
      viewer.told = null;
      this.tell(left);
      this.tell(chatId);
    };
    this.viewers.add(viewer);
    closed.addEventListener('abort', () => {
      this.viewers.delete(viewer);
      view(null);
    });
    return view;
  }

  private tell(chatId: string | null): void {
    if (chatId === null) return;
    const here = [...this.viewers].filter((viewer) => viewer.chatId === chatId);
    const people = [...new Map(here.map(({ identity, name }) => [identity, name]))];
    for (const viewer of here) {
      const others = people
        .filter(([identity]) => identity !== viewer.identity)
        .map(([, name]) => ({ name }))
        .sort((a, b) => (a.name ?? '').localeCompare(b.name ?? '', 'ru'));
      const told = JSON.stringify(others);
      if (told !== viewer.told) viewer.send({ type: 'presence', chatId, others });
      viewer.told = told;
    }
  }
}
