import type { Agent } from 'node:http';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';

/** An agent for `http:` and `https:` targets alike, through an `http(s)://` or `socks…://` proxy. */
export function proxyAgent(proxy: string): Agent {
  return /^socks/i.test(proxy) ? new SocksProxyAgent(proxy) : new HttpsProxyAgent(proxy);
}
