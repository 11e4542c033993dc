import { createHash } from 'node:crypto';

type Directives = Record<string, string[]>;

const SELF = "'self'";
const NONE = "'none'";
const INLINE_SCRIPT = /<script(?![^>]*\ssrc=)[^>]*>(.+?)<\/script>/gs;

/** The style elements that React Aria adds to a page. */
const INJECTED_STYLES = [
  '@layer {\n  [data-react-aria-pressable] {\n    touch-action: pan-x pan-y pinch-zoom;\n  }\n}',
  // On iOS, while a dialog is open.
  '@layer {\n  * {\n    overscroll-behavior: contain;\n  }\n}',
];

const hashOf = (source: string): string =>
  `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** For whatever is not a page: opened in a tab, it may load and run nothing. */
export const CLOSED_POLICY: Directives = {
  'default-src': [NONE],
  'base-uri': [NONE],
  'form-action': [NONE],
  'frame-ancestors': [NONE],
};

/** The service worker loads one thing: a notification's icon. */
export const WORKER_POLICY: Directives = { ...CLOSED_POLICY, 'img-src': [SELF] };

interface Page {
  /** As built. Its inline scripts, which is to say the import map, are allowed by their hashes. */
  html: string;
  /** Who may frame it; null for anyone. */
  framers: string[] | null;
  otherApiOrigins: string[];
}

export function pagePolicy({ html, framers, otherApiOrigins }: Page): string {
  const inlineScripts = [...html.matchAll(INLINE_SCRIPT)].map(([, source = '']) => source);
  const directives: Directives = {
    ...CLOSED_POLICY,
    'script-src': [SELF, ...inlineScripts.map(hashOf)],
    'style-src': [SELF, ...INJECTED_STYLES.map(hashOf)],
    'img-src': [SELF, 'blob:'],
    'media-src': [SELF],
    'manifest-src': [SELF],
    'frame-src': [SELF],
    'connect-src': [SELF, ...otherApiOrigins],
  };
  if (!framers) delete directives['frame-ancestors'];
  else if (framers.length > 0) directives['frame-ancestors'] = framers;
  return Object.entries(directives)
    .map(([name, sources]) => [name, ...sources].join(' '))
    .join(';');
}
