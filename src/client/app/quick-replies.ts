import { findGuideReplies } from '../features/guide/citations/quick-replies';
import type { GuideRef } from '../features/guide/guide.machine';
import { findProductReplies } from '../features/products/quick-replies';
import type { ExtendedPorts } from '../model/ports/ports';
import type { QuickReply } from '../model/quick-reply';

/** Products, then the Guide, with the shop's own ahead of samples. Either may fail alone. */
export async function findQuickReplies(
  { guide, extended }: { guide: GuideRef; extended: ExtendedPorts },
  query: string,
  signal: AbortSignal,
): Promise<QuickReply[]> {
  const results = await Promise.allSettled([
    extended.loadProducts().then((products) => findProductReplies(products, query, signal)),
    findGuideReplies(guide, query),
  ]);
  const replies = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  if (replies.length === 0 && results.some(({ status }) => status === 'rejected')) {
    throw new Error('Quick replies did not load');
  }
  return replies.sort((one, other) => Number(one.isSample) - Number(other.isSample));
}
