import { ToggleButton } from '@adobe/react-spectrum/ToggleButton';
import { useId, type ReactNode } from 'react';
import { KNOWLEDGE_TAGS } from '../../../model/guide';

interface Props {
  label: string;
  selected: readonly string[];
  onToggle: (tag: string) => void;
  children?: ReactNode;
}

export function TagToggles({ label, selected, onToggle, children }: Props): ReactNode {
  const labelId = useId();
  // A script may have stored a tag that is not on the list; it can still be taken off.
  const tags = [...new Set([...KNOWLEDGE_TAGS, ...selected])];

  return (
    <div className="entry__tags" role="group" aria-labelledby={labelId}>
      <span id={labelId} className="entry__label">
        {label}
      </span>
      {tags.map((tag) => (
        <ToggleButton
          key={tag}
          isEmphasized
          UNSAFE_className="tag-toggle"
          isSelected={selected.includes(tag)}
          onChange={() => onToggle(tag)}
        >
          {tag}
        </ToggleButton>
      ))}
      {children}
    </div>
  );
}
