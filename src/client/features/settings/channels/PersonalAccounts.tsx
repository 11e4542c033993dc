// The part of Telegram's card where the owner lets in the chats of her own account.
import { Button, DialogContainer, StatusLight, Switch } from '@adobe/react-spectrum';
import { useSelector } from '@xstate/react';
import { useRef, type ReactNode } from 'react';
import type { AccountChange, PersonalAccount } from '../../../model/ports/connections';
import { FocusFallback } from '../../../ui/DeleteConfirmation';
import { FormDialog } from '../../../ui/FormDialog';
import { Notice } from '../../../ui/Notice';
import { personalText as text } from './channels.text';
import type { ConnectionRef } from './connection.machine';

const LIGHTS = { pending: 'notice', approved: 'positive', declined: 'neutral' } as const;

interface Props {
  accounts: PersonalAccount[];
  card: ConnectionRef;
}

export function PersonalAccounts({ accounts, card }: Props): ReactNode {
  const isAsking = useSelector(card, (snapshot) =>
    snapshot.matches({ request: 'confirmingRevoke' }),
  );
  const cancel = (): void => card.send({ type: 'choice.cancel' });
  return (
    <div className="personal">
      <h3>{text.title}</h3>
      <p className="settings-card__hint">{text.hint}</p>
      <details className="connection__more">
        <summary>{text.how}</summary>
        <ol className="connection__steps">
          {text.steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
      </details>
      {accounts.map((account) => (
        <Account key={account.id} account={account} card={card} />
      ))}
      <DialogContainer onDismiss={cancel}>
        {isAsking && (
          <FormDialog
            isAlert
            title={text.revokeTitle}
            action={{ label: text.revoke, onPress: () => card.send({ type: 'choice.confirm' }) }}
            cancel={{ autoFocus: true, onPress: cancel }}
          >
            {text.revokeQuestion}
          </FormDialog>
        )}
      </DialogContainer>
    </div>
  );
}

function Account({ account, card }: Pick<Props, 'card'> & { account: PersonalAccount }): ReactNode {
  const { id, name, approval, access, aiEnabled } = account;
  const saving = useSelector(card, (snapshot) =>
    snapshot.matches({ request: 'changingAccount' }) && snapshot.context.change?.id === id
      ? snapshot.context.change
      : null,
  );
  const anchor = useRef<HTMLSpanElement>(null);
  const change = (fields: Omit<AccountChange, 'id'>): void =>
    card.send({ type: 'account.change', change: { id, ...fields } });
  const isApproved = approval === 'approved';
  const trouble = isApproved && text.troubles[access];

  return (
    <div className="personal__account" role="group" aria-label={name}>
      <div className="personal__who">
        <p>
          <strong dir="auto">{name}</strong>
          <span className="settings-card__hint">{text.identity(account)}</span>
        </p>
        <StatusLight variant={LIGHTS[approval]}>{text.approvals[approval]}</StatusLight>
      </div>
      {trouble && <Notice tone="warning">{trouble}</Notice>}
      {approval === 'pending' && <p>{text.beforeApproval}</p>}
      {isApproved && (
        <div>
          <Switch
            isEmphasized
            isSelected={saving?.aiEnabled ?? aiEnabled}
            onChange={(aiEnabled) => change({ aiEnabled })}
          >
            {text.assistant}
          </Switch>
          <p className="settings-card__hint">{text.assistantHint}</p>
        </div>
      )}
      <div className="connection__buttons">
        {/* One button for both, so that focus stays on it. */}
        <Button
          variant={approval === 'pending' ? 'accent' : 'secondary'}
          isPending={saving?.approval === (isApproved ? 'declined' : 'approved')}
          onPress={() =>
            isApproved
              ? card.send({ type: 'account.revoke', id })
              : change({ approval: 'approved' })
          }
        >
          {isApproved ? text.revoke : text.approve}
        </Button>
        {approval === 'pending' && (
          <>
            <Button
              variant="secondary"
              isPending={saving?.approval === 'declined'}
              onPress={() => change({ approval: 'declined' })}
            >
              {text.decline}
            </Button>
            <FocusFallback anchor={anchor} />
          </>
        )}
      </div>
      <span hidden ref={anchor} />
    </div>
  );
}
