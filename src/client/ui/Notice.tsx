import Alert from '@spectrum-icons/workflow/Alert';
import InfoOutline from '@spectrum-icons/workflow/InfoOutline';
import type { ReactNode } from 'react';
import type { Failure } from '../model/failure';
import { explainFailure } from '../model/failure.text';
import './notice.css';

interface Props {
  tone: 'info' | 'warning' | 'negative';
  title?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A slim strip across a pane, for what stays true while the rest goes on working. */
export function Notice({ tone, title, actions, children }: Props): ReactNode {
  const Icon = tone === 'info' ? InfoOutline : Alert;
  return (
    <div className={`notice notice--${tone}`} role={tone === 'negative' ? 'alert' : 'status'}>
      <p className="notice__text">
        <Icon size="XS" />
        <span>
          {title && <strong>{title}</strong>} <span>{children}</span>
        </span>
      </p>
      {actions && <div className="notice__actions">{actions}</div>}
    </div>
  );
}

/** Says why a request failed, if it did. */
export function FailureNotice({
  failure,
  ...notice
}: Pick<Props, 'title' | 'actions'> & { failure: Failure | null }): ReactNode {
  return (
    failure && (
      <Notice tone="negative" {...notice}>
        {explainFailure(failure)}
      </Notice>
    )
  );
}
