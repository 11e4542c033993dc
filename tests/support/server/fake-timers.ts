import timers from 'node:timers/promises';

/** Jest's fake clock, extended to the two kinds of timer that it leaves alone. */
export function useFakeTimers(config?: Parameters<typeof jest.useFakeTimers>[0]) {
  jest.useFakeTimers(config);
  jest.spyOn(AbortSignal, 'timeout').mockImplementation((ms) => {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), ms);
    // Like the real one, it keeps nothing running once nobody listens.
    const listen = controller.signal.addEventListener.bind(controller.signal);
    controller.signal.addEventListener = (type, listener, options) => {
      if (options.signal.aborted) clearTimeout(timer);
      options.signal.addEventListener('abort', () => clearTimeout(timer));
      listen(type, listener, options);
    };
    return controller.signal;
  });
  jest.spyOn(timers, 'setTimeout').mockImplementation(
    (ms, value, { signal }) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const timer = setTimeout(() => resolve(value), ms);
        signal.addEventListener('abort', () => {
          clearTimeout(timer);
          reject(signal.reason);
        });
      }),
  );
}

afterEach(() => jest.restoreAllMocks());
