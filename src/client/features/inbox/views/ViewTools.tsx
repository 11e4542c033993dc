import { Button } from '@adobe/react-spectrum/Button';
import { Checkbox } from '@adobe/react-spectrum/Checkbox';
import { Item, Picker } from '@adobe/react-spectrum/Picker';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { CHANNELS } from '../../../model/channel.text';
import type { ChatFilter } from '../../../model/chat';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { Row } from '../chat-store/chat-rows';
import { hasUnread, type BulkCloseRef } from './bulk-close.machine';
import type { ChatViewRef } from './chat-view.machine';
import type { ViewChoiceRef } from './view-choice.machine';
import { viewsText as text } from './views.text';

interface Props {
  choice: ViewChoiceRef;
  view: ChatViewRef;
  closable: readonly Row[];
}

/** The lists that have no tab, the filters, and closing several chats at once. */
export function ViewTools({ choice, view, closable }: Props): ReactNode {
  const filter = useSelector(choice, ({ context }) => context.filter);
  const tags = useSelector(view, ({ context }) => context.tags);
  const bulkClose = useSelector(view, ({ context }) => context.bulkClose);
  const change = (change: Partial<ChatFilter>): void =>
    choice.send({ type: 'filter.change', change });

  return (
    <div className="view-tools">
      <div className="filters" role="group" aria-label={text.status}>
        {(['snoozed', 'done', 'spam'] as const).map((status) => (
          <button
            key={status}
            type="button"
            className="filters__button focusable"
            aria-pressed={status === filter.view}
            onClick={() => change({ view: status })}
          >
            {text.statuses[status]}
          </button>
        ))}
      </div>
      <div className="view-tools__line">
        <Choice
          label={text.channel}
          any={text.anyChannel}
          options={[...CHANNELS].map(([channel, { name }]) => [channel, name])}
          value={filter.channel}
          onChange={(channel) => change({ channel })}
        />
        <Choice
          label={text.tag}
          any={text.anyTag}
          options={[...new Set([...tags, filter.tag ?? []].flat())].map((tag) => [tag, tag])}
          value={filter.tag}
          onChange={(tag) => change({ tag })}
        />
      </div>
      {closable.length > 0 && <BulkClose bulkClose={bulkClose} rows={closable} />}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  any: string;
  options: [value: string, name: string][];
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Begins every key, so that the key of «any» is not empty and can be no tag's. */
const MARK = '=';

function Choice({ label, any, options, value = '', onChange }: ChoiceProps): ReactNode {
  return (
    <Picker
      aria-label={label}
      flex
      minWidth={0}
      items={[['', any], ...options].map(([value, name]) => ({ id: MARK + value, name }))}
      selectedKey={MARK + value}
      onSelectionChange={(key) => onChange(String(key).slice(MARK.length) || undefined)}
    >
      {({ name }) => <Item>{name}</Item>}
    </Picker>
  );
}

function BulkClose({
  bulkClose,
  rows,
}: {
  bulkClose: BulkCloseRef;
  rows: readonly Row[];
}): ReactNode {
  const snapshot = useSelector(bulkClose, (snapshot) => snapshot);
  const { picked } = snapshot.context;
  const link = (
    type: 'picking.start' | 'picking.cancel' | 'picks.close' | 'picks.closeRead',
    label: string,
  ): ReactNode =>
    snapshot.can({ type }) && (
      <TextButton onPress={() => bulkClose.send({ type })}>{label}</TextButton>
    );

  if (snapshot.matches('off')) {
    return <div className="view-tools__line">{link('picking.start', text.startPicking)}</div>;
  }
  if (snapshot.matches({ picking: 'confirming' })) {
    const actions = (
      <>
        {link('picks.closeRead', text.closeRead)}
        {link('picks.close', text.closeAll)}
        {link('picking.cancel', text.cancel)}
      </>
    );
    return (
      <Notice
        tone="warning"
        title={text.hasUnread(picked.filter(hasUnread).length)}
        actions={actions}
      />
    );
  }
  const isAll = picked.length >= rows.length;
  return (
    <div className="view-tools__line" role="group" aria-label={text.bulk}>
      <Checkbox
        isEmphasized
        autoFocus
        flex
        isSelected={isAll}
        isIndeterminate={picked.length > 0 && !isAll}
        onChange={(isPicked) =>
          bulkClose.send({ type: 'chats.pick', ids: rows.map(({ id }) => id), isPicked })
        }
      >
        {picked.length > 0 ? text.picked(picked.length) : text.pickAll}
      </Checkbox>
      {link('picking.cancel', text.cancel)}
      <Button
        variant="accent"
        isDisabled={picked.length === 0}
        isPending={snapshot.matches('closing')}
        onPress={() => bulkClose.send({ type: 'picks.close' })}
      >
        {text.close}
      </Button>
    </div>
  );
}
