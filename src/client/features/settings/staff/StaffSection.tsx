import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import Delete from '@spectrum-icons/workflow/Delete';
import Edit from '@spectrum-icons/workflow/Edit';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { Account } from '../../../model/ports/staff';
import { Avatar } from '../../../ui/Avatar';
import { Busy } from '../../../ui/Busy';
import { Chip } from '../../../ui/Chip';
import { DeleteConfirmation } from '../../../ui/DeleteConfirmation';
import { IconButton } from '../../../ui/IconButton';
import { FailureNotice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { Card, Facts } from '../Card';
import type { SectionProps } from '../section';
import type { Purpose } from './account-form';
import { AccountDialog } from './AccountDialog';
import type { StaffRef } from './staff.machine';
import { ROLES, staffText as text } from './staff.text';
import './staff.css';

export function StaffSection({ settings, isOwner }: SectionProps): ReactNode {
  const staff = useSelector(settings, ({ context }) => context.staff);
  const own = useSelector(settings, ({ context }) => context.loaded?.account);
  const open = (purpose: Purpose, account?: Account) => () =>
    staff.send({ type: 'account.edit', purpose, account });

  return (
    <>
      {own ? (
        <>
          <Card
            title={text.own}
            tools={
              <ActionButton flexShrink={0} onPress={open('ownPassword', own)}>
                {text.changePassword}
              </ActionButton>
            }
          >
            <Facts
              rows={[
                [text.signedInAs, own.name],
                [text.role, ROLES[own.role]],
              ]}
            />
          </Card>
          <Card
            title={text.title}
            hint={text.hint}
            tools={
              isOwner && (
                <ActionButton aria-label={text.addLabel} onPress={open('add')}>
                  {text.add}
                </ActionButton>
              )
            }
          >
            <StaffTable staff={staff} ownId={own.id} isOwner={isOwner} />
          </Card>
        </>
      ) : (
        <Card title={text.invitation}>
          <p>{text.noAccounts}</p>
          <p>{text.whatChanges}</p>
          <Button variant="accent" alignSelf="start" onPress={open('first')}>
            {text.createOwner}
          </Button>
        </Card>
      )}
      <AccountDialog staff={staff} ownId={own?.id} />
    </>
  );
}

function StaffTable({
  staff,
  ownId,
  isOwner,
}: {
  staff: StaffRef;
  ownId: string;
  isOwner: boolean;
}): ReactNode {
  const { accounts, failure } = useSelector(staff, ({ context }) => context);
  const confirmation = useSelector(staff, ({ children }) => children.deleteConfirmation);
  const removedId = useSelector(confirmation, (snapshot) => snapshot?.context.id);
  const retry = (
    <TextButton onPress={() => staff.send({ type: 'section.read' })}>{text.retry}</TextButton>
  );
  if (!accounts && !failure) return <Busy label={text.loading} />;

  return (
    <>
      <FailureNotice title={text.failed} failure={failure} actions={retry} />
      {accounts && (
        <table className="staff">
          <thead>
            <tr>
              <th scope="col">{text.name}</th>
              <th scope="col">{text.role}</th>
              {isOwner && (
                <th scope="col">
                  <span className="visually-hidden">{text.actions}</span>
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {accounts.map((account) => (
              <tr key={account.id}>
                <th scope="row">
                  <div className="staff__name">
                    <Avatar name={account.name} seed={account.id} />
                    {account.name}
                    {account.id === ownId && <Chip>{text.you}</Chip>}
                  </div>
                </th>
                <td className="staff__role">{ROLES[account.role]}</td>
                {isOwner && (
                  <td className="staff__actions">
                    <IconButton
                      label={text.edit(account.name)}
                      onPress={() => staff.send({ type: 'account.edit', purpose: 'edit', account })}
                    >
                      <Edit />
                    </IconButton>
                    {account.id !== ownId && (
                      <IconButton
                        label={text.remove(account.name)}
                        onPress={() =>
                          confirmation?.send({ type: 'delete.request', id: account.id })
                        }
                      >
                        <Delete />
                      </IconButton>
                    )}
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {confirmation && (
        <DeleteConfirmation confirmation={confirmation}>
          {text.removeQuestion(accounts?.find(({ id }) => id === removedId)?.name ?? '')}
        </DeleteConfirmation>
      )}
    </>
  );
}
