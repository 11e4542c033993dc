// Updates name the URLs that we fetch, and must not be able to point us at our own network.
import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { MessengerFault } from '../messenger';

const isPublicIp = (address: string) => ipaddr.process(address).range() === 'unicast';

export function forbiddenAddress(): MessengerFault {
  return new MessengerFault('refused', 'Мессенджер указал недопустимый адрес.');
}

/** Judges by the URL alone; `publicLookup` judges what its name resolves to. */
export function isPublicUrl(url: URL): boolean {
  if (url.protocol !== 'https:') return false;
  const host = url.hostname.replace(/^\[|\]$|\.$/g, '');
  if (ipaddr.isValid(host)) return isPublicIp(host);
  return host.includes('.') && !/\.(localhost|local|internal|lan|home\.arpa)$/.test(host);
}

/** Checks the very addresses that the socket will use, so a second DNS answer cannot differ. */
export const publicLookup: LookupFunction = (hostname, options, done) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return done(error, found, family);
    const addresses = typeof found === 'string' ? [found] : found.map((it) => it.address);
    done(addresses.every(isPublicIp) ? null : forbiddenAddress(), found, family);
  });
};
