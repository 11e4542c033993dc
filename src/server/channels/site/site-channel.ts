import type { WireMessage } from '../../../contract/message';
import { siteMessage, type SiteMessage } from '../../../contract/site';
import type { Subscriber, Tx } from '../../shop/events';
import type { Links } from '../../shop/files/links';
import { SITE_CHANNEL, type ChatRow } from '../../shop/schema/tables';
import { deleteVisitor } from './visitors';

/** Parsing drops every field that a visitor may not know. */
export const toSiteMessage = (message: WireMessage, links: Links): SiteMessage =>
  siteMessage.parse({ ...message, attachments: message.attachments.map(links.sign) });

interface OpenPage {
  show(message: WireMessage): void;
  /** The visitor has been erased. */
  turnAway(): void;
}

const isVisitors = (chat: ChatRow): boolean => chat.channel === SITE_CHANNEL && !chat.sample;

/** The chat page. Visitors read from our database, so all that is left is to tell open pages. */
export class SiteChannel {
  private readonly pages = new Map<string, Set<OpenPage>>();

  readonly subscriber: Subscriber = {
    'message.stored': (tx, { chat, message }) => this.tell(tx, chat, (page) => page.show(message)),
    'chat.erased': async (tx, { chat }) => {
      if (isVisitors(chat)) await deleteVisitor(tx, chat.customer_id);
      this.tell(tx, chat, (page) => page.turnAway());
    },
  };

  private tell(tx: Tx, chat: ChatRow, news: (page: OpenPage) => void): void {
    if (isVisitors(chat)) tx.afterCommit(() => this.pages.get(chat.customer_id)?.forEach(news));
  }

  pagesOf(customerId: string): number {
    return this.pages.get(customerId)?.size ?? 0;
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
