import { createHmac, timingSafeEqual } from 'node:crypto';
import type { WireAttachment } from '../../../contract/attachment';
import type { Db } from '../schema/tables';
import { DAY_MS } from './limits';

const LINK_DAYS = 7;

interface Proof {
  expires: number;
  signature: string;
}

/** A page cannot add a visitor's token to an `<img>`, so each link proves its own right. */
export interface Links {
  /** The attachment with links that open its file, and no other, without a session. */
  sign: (attachment: WireAttachment) => WireAttachment;
  opens(id: string, proof: Proof): boolean;
}

export async function loadLinks(db: Db, now: () => number): Promise<Links> {
  const { secret } = await db.selectFrom('link_key').select('secret').executeTakeFirstOrThrow();
  const signatureOf = (id: string, expires: number): string =>
    createHmac('sha256', secret).update(`${expires} ${id}`).digest('base64url');

  return {
    sign(attachment) {
      const { id, image } = attachment;
      if (!attachment.url) return attachment;
      // The same all day, so that a browser's cache is of use.
      const expires = (Math.floor(now() / DAY_MS) + 1 + LINK_DAYS) * DAY_MS;
      const url = `/api/signed-files/${id}?expires=${expires}&signature=${signatureOf(id, expires)}`;
      const thumbnailUrl = `${url}&variant=thumbnail`;
      return { ...attachment, url, ...(image && { image: { ...image, thumbnailUrl } }) };
    },

    opens(id, { expires, signature }) {
      const [given, due] = [Buffer.from(signature), Buffer.from(signatureOf(id, expires))];
      return expires > now() && given.length === due.length && timingSafeEqual(given, due);
    },
  };
}
