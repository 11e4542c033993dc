import { SearchField } from '@adobe/react-spectrum/SearchField';
import { Item, TabList, TabPanels, Tabs } from '@adobe/react-spectrum/Tabs';
import { useSelector } from '@xstate/react';
import { useEffect, type ReactNode } from 'react';
import { PageLayout } from '../../ui/PageLayout';
import { ExampleDialog } from './examples/ExampleDialog';
import { ExamplesTab } from './examples/ExamplesTab';
import type { GuideRef } from './guide.machine';
import { guideText as text } from './guide.text';
import { Conflicts } from './insights/Conflicts';
import { InsightsColumn } from './insights/InsightsColumn';
import { KnowledgeTab } from './knowledge/KnowledgeTab';
import './guide.css';

export function GuideScreen({ guide }: { guide: GuideRef }): ReactNode {
  const tab = useSelector(guide, ({ value }) => value);
  const { query, examples, insights } = useSelector(guide, ({ context }) => context);
  useEffect(() => guide.send({ type: 'guide.show' }), [guide]);

  const search = (
    <SearchField
      aria-label={text.search}
      placeholder={text.searchPlaceholder}
      width="size-3600"
      minWidth={0}
      value={query}
      onChange={(query) => guide.send({ type: 'query.change', query })}
    />
  );
  return (
    <PageLayout title={text.title} tools={search}>
      <div className={insights ? 'guide-columns' : undefined}>
        {insights && <InsightsColumn guide={guide} insights={insights} />}
        <div>
          {insights && <Conflicts guide={guide} insights={insights} />}
          <Tabs
            aria-label={text.tabs}
            UNSAFE_className="guide"
            isEmphasized
            selectedKey={tab}
            onSelectionChange={(key) => guide.send({ type: 'tab.select', tab: String(key) })}
          >
            <TabList>
              <Item key="knowledge">{text.knowledge}</Item>
              <Item key="examples">{text.examples}</Item>
            </TabList>
            <TabPanels>
              <Item key="knowledge">
                <KnowledgeTab guide={guide} />
              </Item>
              <Item key="examples">
                <ExamplesTab guide={guide} />
              </Item>
            </TabPanels>
          </Tabs>
        </div>
      </div>
      <ExampleDialog examples={examples} />
    </PageLayout>
  );
}
