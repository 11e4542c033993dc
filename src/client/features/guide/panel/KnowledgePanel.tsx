import { SearchField } from '@adobe/react-spectrum/SearchField';
import { useSelector } from '@xstate/react';
import { useCallback, type ReactNode } from 'react';
import type { KnowledgeRecord } from '../../../model/guide';
import { SidePanel } from '../../../ui/SidePanel';
import { useIsNarrow } from '../../../ui/use-is-narrow';
import type { GuideRef } from '../guide.machine';
import { guideText, knowledgeText as text } from '../guide.text';
import { OldFigures } from '../insights/Conflicts';
import { quoteRecord } from '../knowledge/dated-records';
import { Records } from '../knowledge/Records';

export function KnowledgePanel({ guide }: { guide: GuideRef }): ReactNode {
  const panel = useSelector(guide, ({ context }) => context.panel);
  const query = useSelector(panel, ({ context }) => context.query);
  const isTray = useIsNarrow();

  const insert = useCallback(
    (record: KnowledgeRecord) => {
      panel.send({ type: 'record.insert', text: quoteRecord(record) });
      // A tray would hide the composer that the text has just gone into.
      if (isTray) panel.send({ type: 'panel.close' });
    },
    [panel, isTray],
  );

  return (
    <SidePanel
      title={guideText.knowledge}
      closeLabel={text.closePanel}
      onClose={() => panel.send({ type: 'panel.close' })}
    >
      <SearchField
        aria-label={text.search}
        placeholder={`${text.search}...`}
        autoFocus={!isTray}
        width="100%"
        value={query}
        onChange={(query) => panel.send({ type: 'query.change', query })}
      />
      <OldFigures guide={guide} place="chat" />
      <Records guide={guide} query={query} onInsert={insert} />
    </SidePanel>
  );
}
