import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { MAX_NAME_LENGTH } from '../../../contract/limits';
import { Failure } from '../../platform/http/failure';
import type { Folder } from '../files/folder';
import { acceptForms, receiveFile } from '../files/upload';
import { REFUSALS } from './imports.text';

const MAX_PENDING = 8;
const UNUSED_MS = 2 * 3_600_000;

export interface Upload {
  id: string;
  fileName: string;
  /** The file, in a folder of its own. A worker may keep more beside it, and all goes together. */
  path: string;
}

/** Call within a scope of the upload route's own. */
export const acceptImportForms = (scope: FastifyInstance): Promise<void> =>
  acceptForms(scope, REFUSALS);

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

export const sendWorkbook = (reply: FastifyReply, name: string, bytes: Buffer): FastifyReply =>
  reply.type(XLSX).header('content-disposition', `attachment; filename="${name}.xlsx"`).send(bytes);

/** Uploads that wait to be applied. The least used make way for new ones, and a restart ends all. */
export class PendingImports<State> {
  private readonly held = new Map<string, { state: State; expiry: NodeJS.Timeout }>();

  constructor(private readonly folder: Folder) {}

  /** Takes the form's file, and keeps it with what `examine` makes of it, unless that throws. */
  receive(request: FastifyRequest, examine: (upload: Upload) => Promise<State>): Promise<State> {
    return receiveFile(request, this.folder, REFUSALS, async (arrived, name) => {
      const id = randomUUID();
      const path = join(this.folderOf(id), 'file');
      try {
        await mkdir(this.folderOf(id), { mode: 0o700 });
        await rename(arrived, path);
        const state = await examine({ id, path, fileName: name.slice(0, MAX_NAME_LENGTH) });
        const expiry = setTimeout(() => void this.drop(id), UNUSED_MS).unref();
        this.held.set(id, { state, expiry });
        if (this.held.size > MAX_PENDING) await this.drop([...this.held.keys()][0]!);
        return state;
      } catch (error) {
        await this.drop(id);
        throw error;
      }
    });
  }

  /** Throws `import_not_found` for one that is no longer kept. */
  find(id: string): State {
    const one = this.held.get(id);
    if (!one) throw new Failure('import_not_found');
    one.expiry.refresh();
    this.held.delete(id);
    this.held.set(id, one);
    return one.state;
  }

  async drop(id: string): Promise<void> {
    clearTimeout(this.held.get(id)?.expiry);
    this.held.delete(id);
    // Whatever stays is removed at the next start.
    await rm(this.folderOf(id), { recursive: true, force: true }).catch(() => undefined);
  }

  async stop(): Promise<void> {
    for (const id of [...this.held.keys()]) await this.drop(id);
  }

  private folderOf(id: string): string {
    return join(this.folder.incoming, id);
  }
}
