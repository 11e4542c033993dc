// One request to a browser's push service.
import type { PushMessage, PushOutcome } from '../../contract/push';
import { MessengerFault } from '../channels/messenger';
import { createTransport } from '../channels/transport/transport';
import type { ShopJournal } from '../shop/events';
import type { Db } from '../shop/schema/tables';
import type { Device } from './devices';

/** How long the service keeps a push for a device that is offline. */
const TTL_SECONDS = 3_600;
const DEADLINE_MS = 10_000;

export interface Push {
  message: PushMessage;
  /** Of the pushes with one topic, a device that was offline gets only the last. */
  topic: string;
}

export interface Attempt extends PushOutcome {
  retryAfterMs: number;
}

export interface PushService {
  publicKey(): Promise<string>;
  /** Whether a push may be sent to this address. */
  allows(endpoint: string): boolean;
  send(device: Device, push: Push, signal: AbortSignal): Promise<Attempt>;
}

interface Options {
  db: Db;
  journal: ShopJournal;
  /** A push service that is trusted although it is not at a public https address. */
  apiRoot?: string;
}

function outcomeOf(status: number): PushOutcome['outcome'] {
  if (status < 300) return 'accepted';
  if (status === 404 || status === 410) return 'gone';
  return status === 408 || status === 429 || status >= 500 ? 'unavailable' : 'refused';
}

/** A shop that never turns push on does not spend its start on the library. */
const loadLibrary = () => import('web-push');

export function createPushService({ db, journal, apiRoot }: Options): PushService {
  const transport = createTransport({ apiRoot });

  async function readKeys(): Promise<{ publicKey: string; privateKey: string }> {
    const stored = await db.selectFrom('push_keys').selectAll().executeTakeFirst();
    if (stored) return { publicKey: stored.public_key, privateKey: stored.private_key };
    const { publicKey, privateKey } = (await loadLibrary()).generateVAPIDKeys();
    const row = { id: 1, public_key: publicKey, private_key: privateKey } as const;
    await journal.write((tx) => tx.db.insertInto('push_keys').orIgnore().values(row).execute());
    return readKeys();
  }

  return {
    publicKey: async () => (await readKeys()).publicKey,
    allows: transport.allows,

    async send(device, { message, topic }, signal) {
      const { generateRequestDetails } = await loadLibrary();
      const { endpoint, headers, body } = generateRequestDetails(device, JSON.stringify(message), {
        vapidDetails: { ...(await readKeys()), subject: device.contact },
        TTL: TTL_SECONDS,
        urgency: 'high',
        // The header takes the base64url alphabet alone.
        topic: Buffer.from(topic).toString('base64url'),
      });
      try {
        const request = { url: endpoint, headers, body, deadlineMs: DEADLINE_MS };
        const { status, retryAfter } = await transport.request(request, signal);
        const retryAfterMs = (Number(retryAfter) || 0) * 1_000;
        return { outcome: outcomeOf(status), status, retryAfterMs };
      } catch (error) {
        if (!(error instanceof MessengerFault)) throw error;
        const outcome = error.kind === 'refused' ? 'refused' : 'unavailable';
        return { outcome, status: null, retryAfterMs: 0 };
      }
    },
  };
}
