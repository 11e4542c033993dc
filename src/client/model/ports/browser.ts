import type { Unsubscribe } from '../../../browser/page';
import type { TextStore, UnsentStore } from '../../../browser/storage';
import type { UnsentMessage, UnsentStatus } from '../message';
import type { Route } from '../route';

export type { PageEvent, PagePort, Unsubscribe } from '../../../browser/page';

export interface Toast {
  tone: 'neutral' | 'positive' | 'negative';
  title: string;
  text: string;
}

/** Shows a toast in place of the one before it. */
export type Notify = (toast: Toast) => void;

/** Drafts by their chat's id. */
export type DraftsPort = Pick<TextStore, 'read' | 'write'>;

export interface UnsentPort extends UnsentStore<UnsentMessage> {
  /** Does nothing to a message that is gone. */
  mark(clientId: string, status: UnsentStatus): void;
  /** Tells of messages that another tab has sent or discarded. */
  watchRemovals(listener: (clientId: string) => void): Unsubscribe;
}

/** Runs tasks of one name one at a time across all tabs, in the order they were asked for. */
export type WithLock = <Result>(name: string, task: () => Promise<Result>) => Promise<Result>;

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

/** The address bar and its history. */
export interface RouterPort {
  read(): Route;
  go(url: string): void;
  /** Tells of every change of address, also of one made by `go`. */
  watch(listener: (route: Route) => void): Unsubscribe;
}
