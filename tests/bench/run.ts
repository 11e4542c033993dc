import { benchAssistantQuality } from './assistant/quality';
import { benchAssistantConversations, benchAssistantSelling } from './assistant/shops';
import { benchAssistantSpeed } from './assistant/speed';
import { benchLoading, benchWorking } from './browser/browser';
import { benchAnalytics } from './shop/analytics';
import { benchCatalogue } from './shop/catalogue';
import { benchImport } from './shop/import';
import { benchOrders } from './shop/orders';
import { benchServer } from './shop/server';
import { benchStalls } from './shop/stalls';

const benchmarks: Record<string, () => Promise<void>> = {
  'assistant-quality': benchAssistantQuality,
  'assistant-selling': benchAssistantSelling,
  'assistant-conversations': benchAssistantConversations,
  'assistant-speed': benchAssistantSpeed,
  server: benchServer,
  analytics: benchAnalytics,
  catalogue: benchCatalogue,
  orders: benchOrders,
  stalls: benchStalls,
  import: benchImport,
  loading: benchLoading,
  working: benchWorking,
};

const named = process.argv.slice(2);
const unknown = named.filter((name) => !Object.hasOwn(benchmarks, name));
if (unknown.length > 0) {
  console.error(
    `No benchmark is named ${unknown.join(', ')}. There are: ${Object.keys(benchmarks).join(', ')}.`,
  );
  process.exit(1);
}

for (const name of named.length > 0 ? named : Object.keys(benchmarks)) {
  console.log(`\n${name}`);
  await benchmarks[name]?.();
}
