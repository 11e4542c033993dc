import * as z from 'zod/mini';
import type { SitePort } from '../../../model/ports/site';

const publicConfig = z.object({ PUBLIC_URL: z.string() });

export const createSitePort = (): SitePort => ({
  address: publicConfig.safeParse(window.APP_CONFIG).data?.PUBLIC_URL ?? location.origin,
  copy: async (text) => navigator.clipboard.writeText(text),
});
