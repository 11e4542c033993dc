import { BlockList, isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

/** Whether a bare address or host name means this computer. Names are never resolved. */
export function isLoopback(address: string): boolean {
  // The list is slow to ask.
  if (address === '127.0.0.1') return true;
  const family = isIP(address);
  if (family === 0) return address.toLowerCase() === 'localhost';
  return loopback.check(address, family === 6 ? 'ipv6' : 'ipv4');
}

/** The same for a `Host` header: a name or an address, perhaps with a port. */
export function isLoopbackHost(host: string): boolean {
  const [, ipv6, name] = /^(?:\[(.+)\]|([^:]+))(?::\d+)?$/.exec(host) ?? [];
  return isLoopback(ipv6 ?? name ?? '');
}

/** The host and port of a web page's `Origin`; empty for any other, such as `null`. */
export const hostOfOrigin = (origin: string): string => /^https?:\/\/(.+)$/.exec(origin)?.[1] ?? '';

export const isLoopbackOrigin = (origin: string): boolean => isLoopbackHost(hostOfOrigin(origin));

/** Who is behind an address: one subscriber has a whole /64 of IPv6 addresses. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed.toByteArray().slice(0, 8).join('.');
}
