import * as z from 'zod/mini';
import { wireConflict, wirePreview, wireUnanswered } from '../../../contract/assistant';
import type { InsightsPort } from '../../model/ports/guide';
import type { Api } from './api';

export const createInsights = (api: Api): InsightsPort => ({
  preview: (text, signal) =>
    api.call(wirePreview, { method: 'POST', path: '/assistant/preview', body: { text }, signal }),
  async read(signal) {
    const [unanswered, conflicts] = await Promise.all([
      api.call(z.array(wireUnanswered), { path: '/assistant/unanswered', signal }),
      api.call(z.array(wireConflict), { path: '/assistant/conflicts', signal }),
    ]);
    return { unanswered, conflicts };
  },
  async dismiss(id) {
    await api.call(z.unknown(), {
      method: 'DELETE',
      path: `/assistant/unanswered/${encodeURIComponent(id)}`,
    });
  },
});
