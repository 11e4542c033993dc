import type { Call, Job } from './platform/worker';

type Tasks = Record<string, (input: never) => unknown>;

/** What each worker can do. A thread loads the code of its own job alone. */
const JOBS: Record<Job, () => Promise<(settings: never) => object>> = {
  assistant: async () => (await import('./assistant/tasks')).assistantTasks,

  guideImport: async () => (await import('./shop/guide/import/tasks')).guideImportTasks,

  guideWrite: async () => (await import('./shop/guide/import/write')).guideWriteTasks,

  bulk: async () => (await import('./shop/products/bulk')).bulkTasks,

  insight: async () => (await import('./assistant/insight/tasks')).insightTasks,

  orderExport: async () => (await import('./shop/orders/export')).exportTasks,

  pictures: async () => (await import('./shop/files/decoding')).pictureTasks,

  priceLists: async () => (await import('./shop/price-lists/file-tasks')).fileTasks,

  productImport: async () => (await import('./shop/price-lists/catalogue-tasks')).catalogueTasks,

  unindex: async () => (await import('./shop/search/indexing')).unindexTasks,

  async upkeep() {
    const { createBackup } = await import('./admin/backup/create');
    const { compact } = await import('./platform/database/compact');
    return () => ({ createBackup, compact });
  },
};

/** One thread's side of a `Worker`. */
export function createCallHandler(): (call: Call) => Promise<unknown> {
  let tasks: Tasks | undefined;
  return async ({ job, settings, task, input }) => {
    tasks ??= (await JOBS[job]())(settings as never) as Tasks;
    return tasks[task]!(input as never);
  };
}
