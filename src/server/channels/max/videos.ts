// A video's own address may be a player's page. Its files are named by a call of their own.
import { z } from 'zod';
import { MessengerFault } from '../messenger';
import type { MaxApi } from './api';

const VIDEO_REF = /^video (\S+) (.+)$/;
/** The first that MAX has: enough to see a bouquet by, and within the limit on a file. */
const QUALITIES = [480, 360, 720, 240, 144, 1080];

const details = z.object({ urls: z.record(z.string(), z.string().nullable()).nullish() });

export const videoRef = (url: string, token: string | undefined): string =>
  token ? `video ${encodeURIComponent(token)} ${url}` : url;

/** Where the file with this `ref` is. */
export async function addressOf(api: MaxApi, ref: string, signal: AbortSignal): Promise<string> {
  const [, token, url = ref] = VIDEO_REF.exec(ref) ?? [];
  if (!token) return url;
  try {
    const { urls } = await api(`/videos/${token}`, {}, details, signal);
    return QUALITIES.map((height) => urls?.[`mp4_${height}`]).find(Boolean) ?? url;
  } catch (error) {
    if (error instanceof MessengerFault && error.kind === 'refused') return url;
    throw error;
  }
}
