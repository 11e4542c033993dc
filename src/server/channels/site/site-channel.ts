import { EventEmitter } from 'node:events';
import type { WireMessage } from '../../../contract/message';
import { siteMessage, type SiteMessage } from '../../../contract/site';
import type { Channel } from '../channel';

export const SITE_CHANNEL = 'site';

/** Parsing drops every field that a visitor may not know. */
export const toSiteMessage = (message: WireMessage): SiteMessage => siteMessage.parse(message);

/** The chat page. Visitors read from our database, so all that is left is to tell open pages. */
export class SiteChannel implements Channel {
  readonly name = SITE_CHANNEL;
  readonly replyStatus = 'sent';
  private readonly pages = new EventEmitter().setMaxListeners(0);

  onStored(customerId: string, message: WireMessage): void {
    this.pages.emit(`visitor ${customerId}`, toSiteMessage(message));
  }

  /** Passes on the new messages of one visitor's chat, until `signal` aborts. */
  watch(customerId: string, listener: (message: SiteMessage) => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    const event = `visitor ${customerId}`;
    this.pages.on(event, listener);
    signal.addEventListener('abort', () => this.pages.off(event, listener));
  }
}
