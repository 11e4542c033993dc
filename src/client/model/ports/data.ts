import type { WireBackup, WireData } from '../../../contract/data';

export type DataFacts = WireData;
export type Backup = WireBackup;

export interface DataPort {
  read(signal: AbortSignal): Promise<DataFacts>;
  /** Asks for a fresh backup, or finds the one that is being prepared for this account. */
  prepareBackup(): Promise<Backup>;
  /** Rejects with the cause if it has failed. The server drops one that nobody asks about. */
  checkBackup(id: string, signal: AbortSignal): Promise<Backup>;
  /** Hands a ready one to the browser, which writes it straight to disk. */
  saveBackup(id: string): void;
}
