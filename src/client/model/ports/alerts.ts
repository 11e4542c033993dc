import type { Unsubscribe } from './browser';

export interface AlertSettings {
  sound: boolean;
  desktop: boolean;
}

export interface Alert {
  /** The same in every tab that hears of the same wait. */
  key: string;
  title: string;
  text: string;
  onOpen: () => void;
}

/** Calls an operator who is not looking. The settings are shared by all tabs. */
export interface AlertsPort {
  read(): AlertSettings;
  write(settings: AlertSettings): void;
  watch(listener: (settings: AlertSettings) => void): Unsubscribe;
  /** Resolves to whether desktop notifications may be shown. */
  askPermission(): Promise<boolean>;
  /** Each of these acts once for a key, however many tabs call it. */
  ring(key: string): void;
  show(alert: Alert): void;
}
