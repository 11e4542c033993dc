import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { Radio, RadioGroup } from '@adobe/react-spectrum/RadioGroup';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import type { KeyboardEvent, ReactNode } from 'react';
import { MAX_PASSWORD_LENGTH } from '../../../../contract/account';
import { MAX_NAME_LENGTH } from '../../../../contract/limits';
import type { Role } from '../../../../contract/session';
import { EditorDialog, type Draft } from '../../../ui/Editor';
import { Notice } from '../../../ui/Notice';
import { isOwn, type AccountDraft } from './account-form';
import type { StaffRef } from './staff.machine';
import { FORMS, ROLES, staffText as text } from './staff.text';

const wording = {
  purpose: { label: text.title },
  name: { label: text.name },
  role: { label: text.role },
  password: { label: text.password },
  repeated: { label: text.repeated },
};

export function AccountDialog({ staff, ownId }: { staff: StaffRef; ownId?: string }): ReactNode {
  const { context, children } = useSelector(staff, (snapshot) => snapshot);
  const { editor } = children;
  const id = useSelector(editor, (snapshot) => snapshot?.context.id);
  const owners = context.accounts?.filter(({ role }) => role === 'owner');
  const { title, save } = FORMS[context.purpose];

  function saveOnEnter({ key }: KeyboardEvent): void {
    if (key === 'Enter') editor?.send({ type: 'draft.save' });
  }

  return (
    <DialogContainer onDismiss={() => editor?.send({ type: 'draft.dismiss' })}>
      {editor && (
        <EditorDialog editor={editor} title={title} saveLabel={save} wording={wording}>
          {(draft) => (
            <div className="form" onKeyDownCapture={saveOnEnter}>
              <AccountFields
                {...draft}
                isSelf={id === ownId}
                isOnlyOwner={owners?.length === 1 && owners[0]?.id === id}
              />
            </div>
          )}
        </EditorDialog>
      )}
    </DialogContainer>
  );
}

function AccountFields(
  props: Draft<AccountDraft> & { isSelf: boolean; isOnlyOwner: boolean },
): ReactNode {
  const { fields, bind, change, isSelf, isOnlyOwner } = props;
  const { purpose } = fields;
  const secret = (name: 'password' | 'repeated') => ({
    width: '100%',
    maxLength: MAX_PASSWORD_LENGTH,
    value: fields[name](),
    onChange: (typed: string) => change({ [name]: () => typed }),
  });
  const name = (
    <TextField
      {...bind('name')}
      autoFocus
      label={text.name}
      description={text.nameHint}
      maxLength={MAX_NAME_LENGTH}
      autoComplete={purpose === 'first' ? 'username' : 'off'}
    />
  );

  if (isOwn(fields)) {
    const isFirst = purpose === 'first';
    const unseen = { type: 'password', autoComplete: 'new-password' };
    return (
      <>
        {isFirst && name}
        <TextField
          {...secret('password')}
          {...unseen}
          autoFocus={!isFirst}
          label={isFirst ? text.password : text.newPassword}
          description={text.passwordHint}
        />
        <TextField
          {...secret('repeated')}
          {...unseen}
          label={text.repeated}
          validationState={fields.password().startsWith(fields.repeated()) ? undefined : 'invalid'}
          errorMessage={text.mismatch}
        />
        <Notice tone="info">{isFirst ? text.writeItDown : text.otherDevices}</Notice>
      </>
    );
  }

  const isNew = purpose === 'add';
  return (
    <>
      {name}
      {/* In plain view: it is to be read out, and the browser must not save it as the owner's own. */}
      {!isSelf && (
        <TextField
          {...secret('password')}
          autoComplete="off"
          autoCorrect="off"
          spellCheck="false"
          label={isNew ? text.password : text.newPassword}
          description={`${text.passwordHint} ${isNew ? text.tellPassword : text.resetHint}`}
        />
      )}
      <RadioGroup
        label={text.role}
        orientation="horizontal"
        value={fields.role}
        onChange={(role) => change({ role: role as Role })}
        isDisabled={isOnlyOwner}
        description={isOnlyOwner ? text.onlyOwner : text.hint}
      >
        {Object.entries(ROLES).map(([role, label]) => (
          <Radio key={role} value={role}>
            {label}
          </Radio>
        ))}
      </RadioGroup>
    </>
  );
}
