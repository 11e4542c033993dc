import '@testing-library/jest-dom';
import { configure } from '@testing-library/react';

// The first use of a lazy part compiles it, which takes seconds on a busy machine.
configure({ asyncUtilTimeout: 20_000 });

// jsdom lays nothing out. These give the virtualised lists a window tall enough for every row.
Object.defineProperties(HTMLElement.prototype, {
  clientHeight: { value: 5000 },
  clientWidth: { value: 800 },
  offsetHeight: { value: 60 },
});
Element.prototype.scrollTo = Element.prototype.scrollIntoView = () => {};

// Nor does it paint, so what waits for the first paint is drawn at once.
jest.mock('../../../src/client/ui/use-is-painted', () => ({ useIsPainted: () => true }));

globalThis.ResizeObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};

window.matchMedia = (media) =>
  Object.assign(new EventTarget(), {
    media,
    matches: false,
    onchange: null,
    addListener() {},
    removeListener() {},
  });

// The specification asks for placeholders, which Spectrum warns of.
const warn = console.warn;
console.warn = (...args) => {
  if (!String(args[0]).startsWith('Placeholders are deprecated')) warn(...args);
};
