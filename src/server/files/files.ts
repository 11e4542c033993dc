import type { LiveFrame } from '../../contract/live';
import type { Db } from '../db/tables';
import type { Journal } from '../live/journal';
import type { Outgoing } from '../messengers/messenger';
import { createFetcher, type Download, type Patience } from './fetcher';
import { Folder } from './folder';
import { fitImage, IMAGE_MIME } from './images';
import { loadLinks, type Links } from './links';
import { deleteUnusedUploads, findPhotoOf, listPendingIds, listStoredFiles } from './store';

interface Options {
  db: Db;
  journal: Journal;
  dataDir: string;
  now: () => number;
  download: Download;
  /** Hears of faults in the background, none of which stops it. */
  onFault?: (error: unknown) => void;
  patience?: Patience;
}

/** The files of attachments: fetched, kept and, once their rows are gone, removed. */
export interface Files {
  readonly folder: Folder;
  loadLinks(): Promise<Links>;
  /** Takes up what the last run left unfinished. Call before requests are served. */
  start(): Promise<void>;
  /** Resolves once nothing uses the database any more. */
  stop(): Promise<void>;
  /** A message's photo as a messenger takes it; null if it has none, or the file is gone. */
  photoFor(
    messageId: number | string,
    maxBytes: number,
  ): Promise<NonNullable<Outgoing['photo']> | null>;
}

const SWEEP_EVERY_MS = 6 * 3_600_000;

export function createFiles(options: Options): Files {
  const { db, journal, dataDir, now, download, patience, onFault = () => undefined } = options;
  const folder = new Folder(dataDir);
  const fetcher = createFetcher({ journal, folder, download, onFault, patience });
  const life = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let lastSweep = Promise.resolve();

  function sweep(): void {
    lastSweep = lastSweep
      // A failed write, as on a full disk, is all the more reason to remove files.
      .then(() => journal.write(deleteUnusedUploads).catch(onFault))
      .then(() => folder.removeOrphans(() => listStoredFiles(db)))
      .catch(onFault);
  }

  function onFrame(frame: LiveFrame): void {
    if (frame.type !== 'changes') return;
    if (frame.changes.some(({ kind }) => kind === 'chat.deleted')) sweep();
    for (const change of frame.changes) {
      if (change.kind !== 'message') continue;
      for (const { id, state } of change.message.attachments) {
        if (state === 'pending') fetcher.fetch(id);
      }
    }
  }

  return {
    folder,
    loadLinks: () => loadLinks(db, now),

    async start() {
      await folder.clearIncoming();
      await journal.follow(undefined, onFrame, life.signal);
      for (const id of await listPendingIds(db)) fetcher.fetch(id);
      sweep();
      timer = setInterval(sweep, SWEEP_EVERY_MS).unref();
    },

    async stop() {
      life.abort();
      clearInterval(timer);
      await Promise.all([fetcher.stop(), lastSweep]);
    },

    async photoFor(messageId, maxBytes) {
      const photo = await findPhotoOf(db, Number(messageId));
      const stored = photo?.file ? await folder.read(photo.file) : null;
      const bytes = stored && (await fitImage(stored, maxBytes));
      return bytes && { bytes, mime: IMAGE_MIME };
    },
  };
}
