// For the messengers that take a file first, and then a message that names it.
import { MessengerFault, UploadRefused, type Outgoing, type OutgoingFile } from '../messenger';
import { faultOf, faultOfStatus } from './faults';
import type { Transport } from './transport';

/** Enough for an album of 30 MB at a megabit a second. */
export const UPLOAD_DEADLINE_MS = 300_000;

export function fileForm(field: string, { bytes, mime, name }: OutgoingFile): FormData {
  const form = new FormData();
  form.set(field, new Blob([new Uint8Array(bytes)], { type: mime }), name);
  return form;
}

/** Posts a form to an upload server that the API has named, and resolves to the reply's body. */
export async function postForm(
  transport: Transport,
  url: string,
  body: FormData,
  signal: AbortSignal,
): Promise<unknown> {
  const reply = await transport.request({ url, body, deadlineMs: UPLOAD_DEADLINE_MS }, signal);
  // It never sees the token, so its 401 says nothing of that.
  if (reply.status === 401) throw new MessengerFault('refused', 'Мессенджер не принял файл.');
  if (reply.status !== 200) throw faultOfStatus(reply.status, reply.retryAfter);
  return reply.body;
}

/** The customer cannot see an upload, so whatever befell it, it may be repeated. */
function asRepeatable(error: unknown): never {
  const fault = faultOf(error);
  if (fault.kind === 'refused') throw new UploadRefused(fault.message);
  throw fault.kind === 'uncertain' ? new MessengerFault('unreachable', fault.message) : fault;
}

/**
 * Keeps what a part has uploaded for its next attempt. Starting over would meet the same rate
 * limit at the same photo, and would restart the wait while MAX processes a file.
 */
export class Uploads<Uploaded> {
  private readonly byKey = new Map<string, Uploaded[]>();

  async sendWith(
    { key, files = [] }: Outgoing,
    upload: (file: OutgoingFile) => Promise<Uploaded>,
    send: (uploaded: Uploaded[]) => Promise<string>,
  ): Promise<string> {
    const uploaded = this.byKey.get(key) ?? [];
    this.byKey.delete(key);
    try {
      for (const file of files.slice(uploaded.length)) {
        uploaded.push(await upload(file).catch(asRepeatable));
      }
      return await send(uploaded);
    } catch (error) {
      if (uploaded.length > 0 && faultOf(error).kind === 'throttled') this.byKey.set(key, uploaded);
      throw error;
    }
  }
}
