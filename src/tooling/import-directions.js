// The ESLint rule that keeps imports running downward. It judges the file an import leads to, so
// no spelling of a path gets round it.
import { dirname, relative, resolve, sep } from 'node:path';

/**
 * The parts of `src`, each with what it may import besides itself and `contract`. A path belongs to
 * the first part that it starts with; every folder in `client/features` is a part of its own.
 * @type {Record<string, string[]>}
 */
const PARTS = {
  'client/main': ['client/app', 'client/features', 'client/adapters', 'client/model', 'client/ui'],
  'client/app': ['client/features', 'client/model', 'client/ui'],
  'client/features': ['client/model', 'client/ui'],
  'client/adapters': ['client/model'],
  'client/ui': ['client/model'],
  'client/model': [],
  'site-chat/main': ['site-chat', 'site-chat/adapters'],
  'site-chat/adapters': ['site-chat/model'],
  'site-chat/model': [],
  'site-chat': ['site-chat/model'],
  browser: [],
  server: [],
  tooling: [],
  contract: [],
};

const VIEW_PACKAGES = /^(react|wouter|@(adobe|react-|spectrum-|nivo)|@(xstate|tanstack)\/react)/;

/** @type {(path: string) => { part: string, name: string } | undefined} */
const locate = (path) => {
  const part = Object.keys(PARTS).find((key) =>
    `${path.replace(/\.tsx$/, '')}/`.startsWith(`${key}/`),
  );
  if (!part) return undefined;
  return { part, name: part === 'client/features' ? path.split('/', 3).join('/') : part };
};

/** Components are named in PascalCase, and hooks begin with `use`. */
const isView = (/** @type {string} */ path) => /\/([A-Z]|use[-A-Z])[^/]*$|\.(tsx|css)$/.test(path);

const isViewless = (/** @type {string} */ path) =>
  /\.machine\.tsx?$|^(contract|(client|site-chat)\/model)\//.test(path);

/** @type {import('eslint').Rule.RuleModule} */
export const importDirections = {
  meta: {
    type: 'problem',
    schema: [],
    messages: {
      direction: '{{from}} may not import {{to}}.',
      view: 'Machines and the model stay free of views, and {{to}} belongs to them.',
      barrel: 'Import the defining file directly: an index file makes lazy routes load it all.',
      homeless: 'This file is in no known part of src, so its imports cannot be checked.',
    },
  },
  create(context) {
    const inSrc = (/** @type {string} */ file) =>
      relative(resolve(context.cwd, 'src'), file).replaceAll(sep, '/');
    const path = inSrc(context.filename);
    const from = locate(path);

    /** @type {(node: import('eslint').Rule.Node, specifier: unknown) => void} */
    const check = (node, specifier) => {
      if (!from || typeof specifier !== 'string') return;
      const isFile = specifier.startsWith('.');
      const target = isFile ? inSrc(resolve(dirname(context.filename), specifier)) : specifier;

      if (isViewless(path) && (isFile ? isView(target) : VIEW_PACKAGES.test(target))) {
        context.report({ node, messageId: 'view', data: { to: target } });
      }
      const isLooseStyle = from.part === 'client/main' && /^client\/[^/]+\.css$/.test(target);
      if (!isFile || isLooseStyle || target === '../package.json') return;
      const to = locate(target);
      const allowed = [
        'contract',
        ...(/^(client|site-chat)/.test(path) ? ['browser'] : []),
        ...(PARTS[from.part] ?? []),
      ];
      if (to && (to.name === from.name || allowed.includes(to.part))) return;
      const data = { from: from.name, to: to?.name ?? target };
      context.report({ node, messageId: 'direction', data });
    };

    return {
      Program(node) {
        if (/\/index\.[jt]sx?$/.test(path)) context.report({ node, messageId: 'barrel' });
        if (!from && !path.endsWith('.d.ts')) context.report({ node, messageId: 'homeless' });
      },
      ImportDeclaration: (node) => check(node, node.source.value),
      ExportAllDeclaration: (node) => check(node, node.source.value),
      ExportNamedDeclaration: (node) => check(node, node.source?.value),
      ImportExpression: (node) => check(node, 'value' in node.source && node.source.value),
    };
  },
};
