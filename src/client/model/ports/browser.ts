import type { DraftExtras } from '../../../browser/extras';
import type { Unsubscribe } from '../../../browser/page';
import type { TextStore, UnsentStore } from '../../../browser/storage';
import type { NoteDraft, UnsentMessage, UnsentStatus } from '../message';
import type { Route } from '../route';

export type { PageEvent, PagePort, Unsubscribe } from '../../../browser/page';

export interface Toast {
  tone: 'neutral' | 'positive' | 'negative';
  title: string;
  text?: string;
}

/** Shows a toast in place of the one before it. */
export type Notify = (toast: Toast) => void;

/** The present account's drafts, by their chat's id. */
export interface DraftsPort extends Pick<TextStore, 'read' | 'write'> {
  readExtras(chatId: string): DraftExtras;
  writeExtras(chatId: string, extras: DraftExtras): void;
  /** Kept apart from replies, so that nothing can send one to a customer. */
  readNote(chatId: string): NoteDraft | null;
  writeNote(chatId: string, note: NoteDraft | null): void;
  /** A half-written order, as the form beside its chat has put it. */
  readOrder(chatId: string): string;
  writeOrder(chatId: string, text: string): void;
  /** The same for the one form on «Заказы», whichever chat its order is from, or '' for none. */
  readSheetOrder(): string;
  writeSheetOrder(chatId: string, text: string): void;
}

/** `all` gives only the present account's. */
export interface UnsentPort extends UnsentStore<UnsentMessage> {
  /** Does nothing to a message that is gone. */
  mark(clientId: string, status: UnsentStatus): void;
  /** Tells of each message that another tab has stored, marked or removed. */
  watch(listener: (clientId: string) => void): Unsubscribe;
}

/** Whose drafts and unsent messages this browser holds. */
export interface WritersPort {
  /** The present account: at first the one last used here, and null where there are none. */
  current(): string | null;
  /** An account also takes over whatever was written under none. */
  switchTo(operatorId: string | null): void;
  /** The chats in which any account has left something. */
  chatIds(): string[];
  /** Removes what every account has left in the chat. */
  forgetChat(chatId: string): void;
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
  /** Leaves the present address for `url`, so that Back does not return to it. */
  leave(url: string): void;
  /** Tells of every change of address, also of one made by `go`. */
  watch(listener: (route: Route) => void): Unsubscribe;
}
