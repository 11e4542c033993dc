// Runs in the page, in place of Parcel's bare `import()`. Parcel turns its name back into that.
/* global __parcel__import__ */

/** @type {Record<string, number>} */
const failures = {};

/** After a failure, asks by an address that the browser has not seen fail. */
export function importBundle(/** @type {string} */ id) {
  const failed = failures[id] ?? 0;
  // @ts-expect-error Parcel defines it.
  const address = failed ? `${__parcel__import__.meta.resolve(id)}?${failed}` : id;
  // @ts-expect-error Likewise.
  return __parcel__import__(address).catch((/** @type {unknown} */ error) => {
    failures[id] = failed + 1;
    throw error;
  });
}
