import { Button } from '@adobe/react-spectrum/Button';
import { SearchField } from '@adobe/react-spectrum/SearchField';
import { Item, TabList, TabPanels, Tabs } from '@adobe/react-spectrum/Tabs';
import { Text } from '@adobe/react-spectrum/Text';
import Add from '@spectrum-icons/workflow/Add';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { PageLayout } from '../../ui/PageLayout';
import { TextButton } from '../../ui/TextButton';
import { selectEntries } from './entries/entries.machine';
import { ExampleDialog } from './examples/ExampleDialog';
import { Examples } from './examples/Examples';
import type { GuideRef } from './guide.machine';
import { guideText as text, knowledgeText } from './guide.text';
import { Conflicts, OldFigures } from './insights/Conflicts';
import { InsightsColumn } from './insights/InsightsColumn';
import { RecordDialog } from './knowledge/RecordForms';
import { Records } from './knowledge/Records';
import { TagToggles } from './knowledge/Tags';
import { examplesMatching, recordsMatching } from './matching';
import './guide.css';

export function GuideScreen({ guide, tools }: { guide: GuideRef; tools?: ReactNode }): ReactNode {
  const tab = useSelector(guide, ({ value }) => value);
  const { query, exampleDialog, insights } = useSelector(guide, ({ context }) => context);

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
    <PageLayout
      title={text.title}
      tools={
        <>
          {tools}
          {search}
        </>
      }
    >
      <div className={insights ? 'guide-columns' : undefined}>
        {insights && <InsightsColumn guide={guide} insights={insights} />}
        <div>
          <OldFigures guide={guide} place="page" />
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
      <ExampleDialog dialog={exampleDialog} />
    </PageLayout>
  );
}

function KnowledgeTab({ guide }: { guide: GuideRef }): ReactNode {
  const snapshot = useSelector(guide, (snapshot) => snapshot);
  const { query, filterTags, recordDialog } = snapshot.context;
  return (
    <div className="guide__tab">
      <TabHeader title={text.knowledge} onAdd={() => recordDialog.send({ type: 'record.add' })} />
      <TagToggles
        guide={guide}
        label={knowledgeText.filter}
        selected={filterTags}
        onToggle={(tag) => guide.send({ type: 'filter.toggle', tag })}
      >
        {snapshot.can({ type: 'filter.reset' }) && (
          <TextButton onPress={() => guide.send({ type: 'filter.reset' })}>
            {knowledgeText.reset}
          </TextButton>
        )}
      </TagToggles>
      <FoundInOtherTab guide={guide} />
      <Records guide={guide} query={query} tags={filterTags} />
      <RecordDialog guide={guide} />
    </div>
  );
}

function ExamplesTab({ guide }: { guide: GuideRef }): ReactNode {
  const dialog = useSelector(guide, ({ context }) => context.exampleDialog);
  return (
    <div className="guide__tab">
      <TabHeader title={text.examples} onAdd={() => dialog.send({ type: 'example.add' })} />
      <FoundInOtherTab guide={guide} />
      <Examples guide={guide} />
    </div>
  );
}

function TabHeader({ title, onAdd }: { title: string; onAdd: () => void }): ReactNode {
  return (
    <div className="guide__header">
      <h2>{title}</h2>
      <Button variant="accent" onPress={onAdd}>
        <Add />
        <Text>{text.add}</Text>
      </Button>
    </div>
  );
}

/** Leads to what the search found in the tab that is not shown. */
function FoundInOtherTab({ guide }: { guide: GuideRef }): ReactNode {
  const { value, context } = useSelector(guide, (snapshot) => snapshot);
  const records = useSelector(context.records, selectEntries);
  const examples = useSelector(context.examples, selectEntries);
  if (context.query.trim() === '') return null;

  const tab = value === 'knowledge' ? 'examples' : 'knowledge';
  const { length } =
    tab === 'examples' ? examplesMatching(examples, context) : recordsMatching(records, context);
  if (length === 0) return null;
  return (
    <p className="guide__elsewhere">
      <TextButton onPress={() => guide.send({ type: 'tab.select', tab })}>
        {text.foundInOtherTab(text[tab], length)}
      </TextButton>
    </p>
  );
}
