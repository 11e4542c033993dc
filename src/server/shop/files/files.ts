import type { StartWorker } from '../../platform/worker';
import type { ShopJournal, ShopStorage, Subscriber } from '../events';
import type { Db } from '../schema/tables';
import { Folder } from './folder';
import { createImages, IMAGE_MIME, type Images } from './images';
import { loadLinks, type Links } from './links';
import { deleteUnusedUploads, findPhotoOf, listStoredFiles } from './store';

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
  /** A message's photo as a messenger takes it; null if it has none, or the file is gone. */
  photoFor(
    messageId: number,
    maxBytes: number,
  ): Promise<{ bytes: Buffer; mime: typeof IMAGE_MIME } | null>;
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

    async photoFor(messageId, maxBytes) {
      const photo = await findPhotoOf(db, messageId);
      const stored = photo?.file ? await folder.read(photo.file) : null;
      const bytes = stored && (await images.fit(stored, maxBytes));
      return bytes && { bytes, mime: IMAGE_MIME };
    },
  };
}
