import type { StartWorker } from '../../platform/worker';
import type { ShopJournal, ShopStorage, Subscriber } from '../events';
import type { Db } from '../schema/tables';
import { mimeOf } from './documents';
import { Folder } from './folder';
import { createImages, IMAGE_MIME, type Images } from './images';
import { loadLinks, type Links } from './links';
import { deleteUnusedUploads, findAttachment, listStoredFiles } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  storage: ShopStorage;
  dataDir: string;
  startWorker: StartWorker;
  now: () => number;
  /** Hears of faults in the background, none of which stops it. */
  onFault(error: unknown): void;
}

export interface OutgoingFile {
  kind: 'photo' | 'document';
  bytes: Buffer;
  mime: string;
  /** With its extension, by which upload servers judge a file. */
  name: string;
}

/** The files of attachments: kept and, once their rows are gone, removed. */
export interface Files {
  readonly folder: Folder;
  readonly images: Images;
  readonly subscriber: Subscriber;
  loadLinks(): Promise<Links>;
  /** Clears what the last run left unfinished. Call before anything is received. */
  start(): Promise<void>;
  /** Resolves once nothing uses the database any more. */
  stop(): Promise<void>;
  /** An attachment as a messenger takes it; null if its file is gone. */
  readForSending(id: string, maxPhotoBytes: number): Promise<OutgoingFile | null>;
}

const SWEEP_EVERY_MS = 6 * 3_600_000;

export function createFiles(options: Options): Files {
  const { db, journal, storage, dataDir, now, onFault } = options;
  const folder = new Folder(dataDir);
  const images = createImages(options.startWorker);
  let timer: NodeJS.Timeout | undefined;
  let lastSweep = Promise.resolve();

  function sweep(): void {
    lastSweep = lastSweep
      // A failed write, as on a full disk, is all the more reason to remove files.
      .then(() => journal.write(deleteUnusedUploads).catch(onFault))
      // The files of a folder that has replaced ours are not ours to judge.
      .then(() => storage.requirePresent())
      .then(() => folder.removeOrphans(() => listStoredFiles(db)))
      .catch(onFault);
  }

  return {
    folder,
    images,
    subscriber: { 'chat.erased': (tx) => tx.afterCommit(sweep) },
    loadLinks: () => loadLinks(db, now),

    async start() {
      await folder.clearIncoming();
      sweep();
      timer = setInterval(sweep, SWEEP_EVERY_MS).unref();
    },

    async stop() {
      clearInterval(timer);
      await lastSweep;
    },

    async readForSending(id, maxPhotoBytes) {
      const row = await findAttachment(db, id);
      const stored = row?.file ? await folder.read(row.file) : null;
      if (!row || !stored) return null;
      if (row.kind !== 'image') {
        const name = row.detail ?? '';
        return { kind: 'document', bytes: stored, mime: mimeOf(name), name };
      }
      const bytes = await images.fit(stored, maxPhotoBytes);
      return bytes && { kind: 'photo', bytes, mime: IMAGE_MIME, name: 'photo.jpg' };
    },
  };
}
