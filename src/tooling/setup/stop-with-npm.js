const CHECK_INTERVAL_MS = 100;

/**
 * npm hands a SIGTERM to the shell that runs the script, and Debian's `sh` dies without passing it
 * on. Losing that parent therefore counts as the signal.
 * @returns {void}
 */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, CHECK_INTERVAL_MS).unref();

  // A signal to the whole group ends the shell too. It must not be repeated, as a second one cuts
  // a graceful shutdown short.
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) {
    process.prependOnceListener(signal, () => {
      clearInterval(timer);
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    });
  }
}
