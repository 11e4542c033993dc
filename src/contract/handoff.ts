import * as z from 'zod/mini';

/** Why the assistant left a message to a person. */
export const handoffReason = z.enum(['unknown', 'complaint', 'order', 'person', 'attachment']);
export type HandoffReason = z.infer<typeof handoffReason>;

/** After these, the assistant goes on answering what it knows until a person writes. */
export const leavesAssistantIn = (reason: HandoffReason | null): boolean =>
  reason === 'unknown' || reason === 'order' || reason === 'attachment';

/** Why the assistant keeps out of a chat whose switch is on. */
export const assistantPause = z.enum(['handoff', 'operator']);
export type AssistantPause = z.infer<typeof assistantPause>;
