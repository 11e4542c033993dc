// `/widget.js`: the launcher on the shop's own site. It runs in somebody else's page, on every view
// of it, so it has no library and no machine, and uses nothing that the page's policy may forbid:
// no style attribute or element, no `innerHTML`, no image.
import type { SiteUnread } from '../../contract/site';
import type { Entries, FromFrame, LauncherConfig, ToFrame } from '../../contract/widget';

/** The server gives this one, and the build the other. */
declare const CONFIG: LauncherConfig;
declare const STYLES: string;

const TAG = 'prilavok-chat';
const SVG = 'http://www.w3.org/2000/svg';
/** As in `launcher.css`. */
const PHONE = '(max-width:600px),(max-height:480px)';
const TOKEN = 'prilavok.site.token';
const SEEN = 'seen';
const FIRST_PAUSE_MS = 3_000;
const LAST_PAUSE_MS = 60_000;
const PATIENCE_MS = 3_000;

const text = {
  open: 'Открыть чат',
  close: 'Закрыть чат',
  unread: ', новых сообщений: ',
  title: 'Чат с магазином',
  loading: 'Загружаем…',
  down: 'Чат недоступен. Попробуйте позже.',
};

/** Storage may be blocked, and a browser too old. Neither is the page's concern. */
function attempt(task: () => void): void {
  try {
    task();
  } catch {
    // The chat does without.
  }
}

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: ParentNode,
  tag: Tag,
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(document.createElement(tag));
}

function mount(shop: string): void {
  if (document.querySelector(TAG)) return;
  const host = document.createElement(TAG);
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${STYLES}*{--color:${CONFIG.color};--text:${CONFIG.textColor}}`);
  root.adoptedStyleSheets = [sheet];

  const launcher = add(root, 'button');
  const icon = launcher.appendChild(document.createElementNS(SVG, 'svg'));
  icon.setAttribute('viewBox', '0 0 24 24');
  const path = icon.appendChild(document.createElementNS(SVG, 'path'));
  const badge = add(launcher, 'b');
  const panel = add(root, 'dialog');
  // These two show until the chat does, which has a button of its own.
  const status = add(panel, 'p');
  const closer = add(panel, 'button');
  closer.textContent = text.close;
  panel.setAttribute('aria-label', text.title);

  const prefix = `prilavok.widget.${shop}.`;
  const entries: Entries = {};
  let frame: HTMLIFrameElement | undefined;
  /** There once the chat has answered. */
  let port: MessagePort | undefined;
  /** Of the conversation's last message, until the visitor has seen it. */
  let lastId = '';
  let timer: number | undefined;

  const tell = (message: ToFrame): void => port?.postMessage(message);

  function store(key: string, value: string): void {
    entries[key] = value;
    attempt(() =>
      value ? localStorage.setItem(prefix + key, value) : localStorage.removeItem(prefix + key),
    );
  }

  function take(name: string | null): void {
    if (!name?.startsWith(prefix)) return;
    const key = name.slice(prefix.length);
    tell({ entries: { [key]: (entries[key] = localStorage.getItem(name) ?? '') } });
    if (key !== SEEN && key !== TOKEN) return;
    // Once both are taken, or the token alone would ask after every message as unread.
    clearTimeout(timer);
    timer = window.setTimeout(refresh);
  }

  function draw(unread: number): void {
    const { open } = panel;
    badge.textContent = `${unread || ''}`;
    path.setAttribute('d', open ? 'm6 6 12 12M18 6 6 18' : 'M4 4h16v13h-9l-4 4v-4H4zM8 9h8m-8 4h5');
    launcher.setAttribute('aria-expanded', `${open}`);
    launcher.setAttribute(
      'aria-label',
      open ? text.close : text.open + (unread ? text.unread + unread : ''),
    );
  }

  /** Only for a visitor who has written and is looking at the page, and ever more rarely. */
  function refresh(pause = FIRST_PAUSE_MS): void {
    clearTimeout(timer);
    timer = 0;
    if (document.hidden) return;
    if (panel.open && lastId) {
      store(SEEN, lastId);
      lastId = '';
    }
    if (panel.open || !entries[TOKEN]) return draw(0);
    const own = (timer = window.setTimeout(refresh, pause, Math.min(pause * 1.2, LAST_PAUSE_MS)));
    fetch(`${shop}/api/site/unread?after=${entries[SEEN] || 0}`, {
      headers: { Authorization: `Bearer ${entries[TOKEN]}` },
    })
      .then(async (response) => {
        const { count }: SiteUnread = await response.json();
        // A later request, or the opening of the chat, has made this reply old.
        if (own !== timer) return;
        if (response.ok) draw(count);
        if (response.status === 401) clearTimeout(timer);
      })
      .catch(() => {});
  }

  function focusChat(): void {
    frame?.focus();
    tell({ isOpened: true });
  }

  function load(): void {
    frame?.remove();
    status.textContent = text.loading;
    const own = (frame = document.createElement('iframe'));
    own.title = text.title;
    own.src = `${shop}/chat?widget`;
    own.onload = () => {
      // A channel, so that the page's own listeners hear nothing. Only the shop's origin gets it.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<FromFrame>) => {
        if (data.type === 'store') store(data.key, data.value);
        if (data.type === 'close') panel.close();
        if (data.type === 'news') {
          lastId = data.lastId;
          refresh();
        }
        if (data.type === 'ready') {
          port = port1;
          panel.className = 'ready';
          if (panel.open) focusChat();
        }
      };
      own.contentWindow?.postMessage({ entries } satisfies ToFrame, shop, [port2]);
      // The browser's error page loads too, and never answers.
      setTimeout(() => own === frame && (status.textContent = text.down), PATIENCE_MS);
    };
    panel.append(own);
  }

  launcher.onclick = () => {
    if (panel.open) return panel.close();
    if (matchMedia(PHONE).matches) panel.showModal();
    else panel.show();
    if (port) focusChat();
    else load();
    refresh();
  };
  closer.onclick = () => panel.close();
  panel.onclose = () => {
    launcher.focus();
    draw(0);
    refresh();
  };
  host.onkeydown = ({ key }) => void (key === 'Escape' && panel.close());

  const takeAll = (): void => attempt(() => Object.keys({ ...localStorage }).forEach(take));
  addEventListener('storage', ({ key }) => attempt(() => take(key)));
  // A page that the Back button brings out of the cache has missed those events.
  addEventListener('pageshow', ({ persisted }) => persisted && takeAll());
  addEventListener('visibilitychange', () => refresh());

  draw(0);
  takeAll();
  // Beside the body, whose transform would carry it off and whose contents a script may replace.
  document.documentElement.append(host);
}

attempt(() => {
  const { origin } = new URL((document.currentScript as HTMLScriptElement).src);
  const { sites } = CONFIG;
  const isAllowed = sites.some(
    ([hostname, port]) =>
      `.${location.hostname}`.endsWith(`.${hostname}`) && (!port || port === location.port),
  );
  if (sites.length > 0 && !isAllowed) return;
  const start = (): void => attempt(() => mount(origin));
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', start);
  else start();
});
