import * as z from 'zod/mini';
import { quote, wireMessage } from './message';

export const siteVisitor = z.object({ token: z.string() });
export type SiteVisitor = z.infer<typeof siteVisitor>;

/** All that a visitor may know of a message. */
export const siteMessage = z.extend(
  z.pick(wireMessage, {
    id: true,
    content: true,
    role: true,
    author: true,
    timestamp: true,
    attachments: true,
    choices: true,
  }),
  { quote: z.optional(z.omit(quote, { thumbnailUrl: true })) },
);
export type SiteMessage = z.infer<typeof siteMessage>;

export const siteUnread = z.object({ count: z.number() });
export type SiteUnread = z.infer<typeof siteUnread>;

/** Whether the chat has been handed off, and its card has no phone. */
export const sitePhoneOffer = z.object({ isWanted: z.boolean() });
export const sitePhone = z.object({ phone: z.string() });

/** The visitor's first frame on `/api/site/live`. A token in the URL would end up in proxy logs. */
export const siteGreeting = siteVisitor;

/** The close code for a token that names no visitor. */
export const UNKNOWN_VISITOR_CLOSE_CODE = 4401;
/** The close code for one socket too many on a token. */
export const TOO_MANY_SOCKETS_CLOSE_CODE = 4429;

/**
 * What the server sends on `/api/site/live`: `ready` once the token is accepted, after which the
 * page fetches the conversation and misses nothing; then each new message of that conversation.
 */
export const siteFrame = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('message'), message: siteMessage }),
  z.object({ type: z.literal('heartbeat') }),
]);
export type SiteFrame = z.infer<typeof siteFrame>;
