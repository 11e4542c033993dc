import { Button } from '@adobe/react-spectrum/Button';
import { ButtonGroup } from '@adobe/react-spectrum/ButtonGroup';
import { Content } from '@adobe/react-spectrum/Content';
import { Dialog } from '@adobe/react-spectrum/Dialog';
import { Divider } from '@adobe/react-spectrum/Divider';
import { Heading } from '@adobe/react-spectrum/Heading';
import type { ReactNode } from 'react';
import './form-dialog.css';

interface Props {
  title: string;
  /** An alert is small, and its action is red. */
  isAlert?: boolean;
  action: { label: string; isDisabled?: boolean; isPending?: boolean; onPress: () => void };
  cancel: { label?: string; autoFocus?: boolean; onPress: () => void };
  children: ReactNode;
}

/** Unlike Spectrum's AlertDialog, it leaves closing to the machine, so it can outlast a failure. */
export function FormDialog({
  title,
  isAlert,
  action: { label, ...action },
  cancel: { label: cancelLabel = 'Отмена', ...cancel },
  children,
}: Props): ReactNode {
  return (
    <Dialog
      // Spectrum hides the page behind, but does not say that the dialog is modal.
      ref={(dialog) => dialog?.UNSAFE_getDOMNode()?.setAttribute('aria-modal', 'true')}
      role={isAlert ? 'alertdialog' : 'dialog'}
      size={isAlert ? 'M' : 'L'}
      UNSAFE_className="app-dialog"
    >
      <Heading>{title}</Heading>
      <Divider />
      <Content>
        <div className="form">{children}</div>
      </Content>
      <ButtonGroup>
        <Button variant="secondary" {...cancel}>
          {cancelLabel}
        </Button>
        <Button
          variant={isAlert ? 'negative' : 'accent'}
          style="fill"
          {...action}
          isDisabled={action.isDisabled && !action.isPending}
        >
          {label}
        </Button>
      </ButtonGroup>
    </Dialog>
  );
}
