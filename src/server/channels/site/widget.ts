// What the owner's settings mean for the chat on her site.
import {
  isWebLink,
  siteOf,
  textColorOn,
  type ChatLook,
  type LauncherConfig,
  type Site,
} from '../../../contract/widget';
import type { Db } from '../../shop/schema/tables';
import { readShopSettings } from '../../shop/settings/store';
import { listMessengerLinks } from '../profiles';

export async function readLook(db: Db): Promise<ChatLook> {
  const { name, widget } = await readShopSettings(db);
  const { color, greeting, privacyUrl, asksConsent } = widget;
  const messengers = (await listMessengerLinks(db)).filter(({ link }) => isWebLink(link));
  return { name, color, greeting, privacyUrl, asksConsent, messengers };
}

export async function readLauncher(db: Db): Promise<LauncherConfig> {
  const { color, sites } = (await readShopSettings(db)).widget;
  return {
    color,
    textColor: textColorOn(color),
    sites: sites.map(siteOf).filter((site) => site !== null),
  };
}

const sourcesOf = ([hostname, port]: Site): string[] =>
  ['http://', 'https://', 'http://*.', 'https://*.'].map(
    (start) => `${start}${hostname}:${port || '*'}`,
  );

/** Who may frame the chat, as sources of a content policy; null for anyone. */
export async function readFramers(db: Db): Promise<string[] | null> {
  const { sites } = await readLauncher(db);
  return sites.length > 0 ? ["'self'", ...new Set(sites.flatMap(sourcesOf))] : null;
}
