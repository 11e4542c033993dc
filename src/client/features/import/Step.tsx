import { ButtonGroup } from '@adobe/react-spectrum/ButtonGroup';
import { Content } from '@adobe/react-spectrum/Content';
import { Dialog } from '@adobe/react-spectrum/Dialog';
import { Divider } from '@adobe/react-spectrum/Divider';
import { Heading } from '@adobe/react-spectrum/Heading';
import { ProgressBar } from '@adobe/react-spectrum/ProgressBar';
import type { ReactNode } from 'react';
import '../../ui/form-dialog.css';
import './import.css';

interface Props {
  title: string;
  isWide?: boolean;
  buttons?: ReactNode;
  children: ReactNode;
}

/** One step of the import. Each is a dialog of its own, so that focus follows from one to the next. */
export function Step({ title, isWide, buttons, children }: Props): ReactNode {
  return (
    <Dialog
      ref={(dialog) => dialog?.UNSAFE_getDOMNode()?.setAttribute('aria-modal', 'true')}
      size="L"
      UNSAFE_className={`app-dialog import${isWide ? ' import--wide' : ''}`}
    >
      <Heading>{title}</Heading>
      <Divider />
      <Content>
        <div className="form">{children}</div>
      </Content>
      {buttons && <ButtonGroup>{buttons}</ButtonGroup>}
    </Dialog>
  );
}

/** `share` is from 0 to 1, or null while it is not known. */
export function Progress({ label, share }: { label: string; share: number | null }): ReactNode {
  return (
    <div className="import__progress">
      <ProgressBar
        label={label}
        width="100%"
        isIndeterminate={share === null}
        value={(share ?? 0) * 100}
      />
    </div>
  );
}
