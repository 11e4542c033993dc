import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';

export type HostSite = Awaited<ReturnType<typeof serveHostSite>>;

/**
 * A site that includes the widget. To a browser it is another site than the shop's, not only another
 * port, so the frame's storage is partitioned. A test may change `html` and `headers` at any time.
 */
export async function serveHostSite(shopUrl: string) {
  const server = createServer((_request, response) =>
    response
      .writeHead(200, site.headers)
      .end(
        `<!doctype html><html lang="en"><title>Flowers</title><link rel="icon" href="/icon">` +
          `<main><h1>Flowers</h1><a href="/roses">Roses</a></main>${site.html}`,
      ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hostname = new URL(shopUrl).hostname === 'localhost' ? '127.0.0.1' : 'localhost';
  const site = {
    url: `http://${hostname}:${(server.address() as AddressInfo).port}`,
    html: `<script src="${shopUrl}/widget.js" async></script>`,
    headers: { 'content-type': 'text/html; charset=utf-8' } as Record<string, string>,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return site;
}

/** The widget, as a visitor of the site uses it. */
export function widgetOf(page: Page) {
  const launcher = page.locator('prilavok-chat > button');
  const chat = page.frameLocator('prilavok-chat iframe');
  const field = chat.getByRole('textbox', { name: 'Сообщение' });
  return {
    launcher,
    panel: page.getByRole('dialog', { name: 'Чат с магазином' }),
    chat,
    field,
    log: chat.getByRole('log'),
    async write(text: string) {
      await field.fill(text);
      await field.press('Enter');
    },
  };
}
