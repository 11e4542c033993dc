// Parcel's own runtime, except that an `import()` which has failed can be made again. Parcel keeps
// the first promise of each, and a browser may keep the failure of each address.
const { Runtime } = require('@parcel/plugin');

// @ts-expect-error The package has no types.
const stock = require('@parcel/runtime-js').default[Symbol.for('parcel-plugin-config')];

const LOADER = /^module\.exports = (.+);$/s;
const MAPPED_IMPORT = /__parcel__import__\(("\w+")\)/g;

/** @param {import('@parcel/types').RuntimeAsset} asset */
function repeatable(asset) {
  const { priority, specifierType } = asset.dependency ?? {};
  if (priority !== 'lazy' || specifierType === 'url') return asset;
  const loader = LOADER.exec(asset.code)?.[1];
  if (!loader) throw new Error(`Parcel's loader has an unknown shape: ${asset.code}`);
  const load = loader.replace(MAPPED_IMPORT, 'importBundle($1)');
  const helper = JSON.stringify('/src/tooling/build/import-bundle.js');
  return {
    ...asset,
    code: `const { importBundle } = require(${helper});
      Object.defineProperty(module, 'exports', { get: () => ${load} });`,
  };
}

module.exports = new Runtime({
  apply: async (options) => (await stock.apply(options))?.map(repeatable),
});
