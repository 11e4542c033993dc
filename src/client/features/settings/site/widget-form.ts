import {
  isColor,
  isWebLink,
  MAX_ADDRESS_LENGTH,
  MAX_SITES,
  siteOf,
  withScheme,
  type WidgetSettings,
} from '../../../../contract/widget';
import type { ShopForm } from '../shop-form.machine';

export type WidgetFields = Omit<WidgetSettings, 'sites'> & { sites: string };

/** One on a line, or apart by commas or spaces. */
const sitesIn = (typed: string): string[] => [...new Set(typed.split(/[\s,;]+/).filter(Boolean))];

/** Empty for nothing typed, and null for what is no link. */
export function linkOf(typed: string): string | null {
  if (typed.trim() === '') return '';
  const link = withScheme(typed.trim());
  return isWebLink(link) && siteOf(link) && link.length <= MAX_ADDRESS_LENGTH ? link : null;
}

export const wrongSiteIn = (typed: string): string | undefined =>
  sitesIn(typed).find((site) => site.length > MAX_ADDRESS_LENGTH || !siteOf(site));

export const hasTooManySites = (typed: string): boolean => sitesIn(typed).length > MAX_SITES;

export const settingsOf = (fields: WidgetFields): WidgetSettings => ({
  ...fields,
  greeting: fields.greeting.trim(),
  privacyUrl: linkOf(fields.privacyUrl) ?? '',
  sites: sitesIn(fields.sites),
});

export const widgetForm: ShopForm<WidgetFields> = {
  fieldsOf: ({ widget }) => ({ ...widget, sites: widget.sites.join('\n') }),
  isValid: ({ color, privacyUrl, sites }) =>
    isColor(color) && linkOf(privacyUrl) !== null && !wrongSiteIn(sites) && !hasTooManySites(sites),
  changesOf: (fields) => ({ widget: settingsOf(fields) }),
};
