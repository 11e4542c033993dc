// The chat on the shop's own site: what the owner sets, and what its script and frame are told.

export const MAX_GREETING_LENGTH = 300;
export const MAX_ADDRESS_LENGTH = 500;
/** They go into a header of `/chat`, and a proxy such as nginx takes only 4 kB of headers. */
export const MAX_SITES = 10;
const MAX_HOST_LENGTH = 64;

export interface WidgetSettings {
  /** `#rrggbb`. */
  color: string;
  /** Empty for the stock one. */
  greeting: string;
  /** Empty for none. */
  privacyUrl: string;
  asksConsent: boolean;
  /** As the owner typed them. With none, any site may show the chat. */
  sites: string[];
}

/** All that a visitor may know of the shop. */
export interface ChatLook extends Omit<WidgetSettings, 'sites'> {
  name: string;
  messengers: { name: string; link: string }[];
}

/** It stands for its subdomains too, and without a port for any port. */
export type Site = [hostname: string, port: string];

/** What the server writes into `/widget.js`. */
export interface LauncherConfig {
  color: string;
  textColor: string;
  sites: Site[];
}

/** The script keeps the frame's stored values, each under its key. An empty one is removed. */
export type Entries = Record<string, string>;

/** From the script to its frame. The first one carries the port for all that follow. */
export type ToFrame = { entries: Entries } | { isOpened: true };

export type FromFrame =
  | { type: 'ready' | 'close' }
  | { type: 'store'; key: string; value: string }
  /** The conversation now ends with this message. */
  | { type: 'news'; lastId: string };

export const isColor = (text: string): boolean => /^#[0-9a-f]{6}$/i.test(text);

/** Black or white, whichever has more contrast. That is at least 4.58 to 1 on any colour. */
export function textColorOn(color: string): string {
  const luminance = [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const part = parseInt(color.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  }, 0);
  return luminance > 0.179 ? '#000' : '#fff';
}

function webUrlOf(address: string): URL | null {
  try {
    const url = new URL(address);
    return /^https?:\/\/\S+$/i.test(address) && url.username === '' ? url : null;
  } catch {
    return null;
  }
}

export const isWebLink = (address: string): boolean => webUrlOf(address) !== null;

/** People leave the `https://` out. */
export const withScheme = (typed: string): string =>
  /^[a-z]+:(?!\d)/i.test(typed) ? typed : `https://${typed.replace(/^\/\//, '')}`;

/** Reads «мойсайт.рф», «www.shop.ru/» or a page's whole address. Null for what names no site. */
export function siteOf(typed: string): Site | null {
  const url = webUrlOf(withScheme(typed.trim().replace('*.', '')));
  const hostname = url?.hostname.replace(/\.$/, '').replace(/^www\.(?=.+\.)/, '') ?? '';
  const isSite = /^(localhost|[a-z\d-]+(\.[a-z\d-]+)+)$/.test(hostname);
  return url && isSite && hostname.length <= MAX_HOST_LENGTH ? [hostname, url.port] : null;
}
