import type { WireMessage } from '../../../contract/message';
import { siteMessage, type SiteMessage } from '../../../contract/site';
import type { Links } from '../../files/links';
import type { Channel } from '../channel';

export const SITE_CHANNEL = 'site';

/** Parsing drops every field that a visitor may not know. */
export const toSiteMessage = (message: WireMessage, links: Links): SiteMessage =>
  siteMessage.parse({ ...message, attachments: message.attachments.map(links.sign) });

interface OpenPage {
  show(message: WireMessage): void;
  /** The visitor has been erased. */
  turnAway(): void;
}

/** The chat page. Visitors read from our database, so all that is left is to tell open pages. */
export class SiteChannel implements Channel {
  readonly name = SITE_CHANNEL;
  readonly replyStatus = 'sent';
  private readonly pages = new Map<string, Set<OpenPage>>();

  /** The visitors who have a page open. */
  get present(): string[] {
    return [...this.pages.keys()];
  }

  onStored(customerId: string, message: WireMessage): void {
    for (const page of this.pages.get(customerId) ?? []) page.show(message);
  }

  turnAway(customerId: string): void {
    for (const page of this.pages.get(customerId) ?? []) page.turnAway();
  }

  /** Keeps one visitor's page informed, until `signal` aborts. */
  watch(customerId: string, page: OpenPage, signal: AbortSignal): void {
    if (signal.aborted) return;
    const pages = this.pages.get(customerId) ?? new Set();
    this.pages.set(customerId, pages.add(page));
    signal.addEventListener('abort', () => {
      pages.delete(page);
      if (pages.size === 0) this.pages.delete(customerId);
    });
  }
}
