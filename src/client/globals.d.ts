declare module '*.css';

interface Window {
  /** Set by the host's `/config.js`, if there is one. */
  APP_CONFIG?: unknown;
}
