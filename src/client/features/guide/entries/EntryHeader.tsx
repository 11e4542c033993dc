import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import Delete from '@spectrum-icons/workflow/Delete';
import Edit from '@spectrum-icons/workflow/Edit';
import type { ComponentProps, ReactNode } from 'react';
import { Chip } from '../../../ui/Chip';
import { guideText } from '../guide.text';

interface Props {
  title: string;
  isSample: boolean;
  edit: { label: string; onPress: () => void; ref?: ComponentProps<typeof ActionButton>['ref'] };
  remove: { label: string; onPress: () => void };
}

export function EntryHeader({ title, isSample, edit, remove }: Props): ReactNode {
  return (
    <div className="entry__header">
      <div className="entry__heading">
        <h3 className="entry__title">{title}</h3>
        {isSample && <Chip tone="notice">{guideText.sample}</Chip>}
      </div>
      <ActionButton isQuiet ref={edit.ref} aria-label={edit.label} onPress={edit.onPress}>
        <Edit />
      </ActionButton>
      <ActionButton isQuiet aria-label={remove.label} onPress={remove.onPress}>
        <Delete />
      </ActionButton>
    </div>
  );
}
