const META_DOMAINS = ['facebook.com', 'fbsbx.com', 'fbcdn.net', 'whatsapp.net'];

/** A file is fetched with the token, from an address that the API names. */
export function mayReceiveToken(address: string, apiRoot: string): boolean {
  if (!URL.canParse(address)) return false;
  const { origin, protocol, hostname } = new URL(address);
  if (origin === new URL(apiRoot).origin) return true;
  return protocol === 'https:' && META_DOMAINS.some((domain) => hostname.endsWith(`.${domain}`));
}
