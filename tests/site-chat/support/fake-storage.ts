/** As in a browser, the stored keys are the object's only enumerable properties. */
export function fakeStorage() {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => void (storage[key] = value),
    removeItem: (key) => void delete storage[key],
  };
  const storage = Object.create(methods);
  return storage as Storage;
}
