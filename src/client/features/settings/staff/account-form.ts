import { isGoodName, isGoodPassword } from '../../../../contract/account';
import type { Role } from '../../../../contract/session';
import type { Form } from '../../../model/editor.machine';
import type { Account, StaffPort } from '../../../model/ports/staff';

/** The shop's first account, a new colleague, a colleague's card, or one's own password. */
export type Purpose = 'first' | 'add' | 'edit' | 'ownPassword';

export interface AccountDraft {
  purpose: Purpose;
  name: string;
  role: Role;
  /** Functions, so that no snapshot or inspector ever holds a password. */
  password: () => string;
  repeated: () => string;
}

export const draftFor = (purpose: Purpose, account?: Account): AccountDraft => ({
  purpose,
  name: account?.name ?? '',
  role: account?.role ?? (purpose === 'first' ? 'owner' : 'operator'),
  password: () => '',
  repeated: () => '',
});

/** One's own password is typed unseen, and a slip in it would lock one out. */
export const isOwn = ({ purpose }: AccountDraft): boolean =>
  purpose === 'first' || purpose === 'ownPassword';

export const accountForm = (staff: StaffPort): Form<AccountDraft, Account> => ({
  isValid(draft) {
    const password = draft.password();
    const keepsPassword = draft.purpose === 'edit' && password === '';
    return (
      isGoodName(draft.name) &&
      (keepsPassword || isGoodPassword(password)) &&
      (!isOwn(draft) || draft.repeated() === password)
    );
  },

  async save({ id, opened, fields: { purpose, name, role, password } }) {
    if (purpose === 'first' || purpose === 'add') {
      return { kind: 'saved', saved: await staff.add({ name, role, password: password() }) };
    }
    // Only what was changed, so that another owner's change to the rest stays.
    const saved = await staff.change(id, {
      ...(name !== opened.name && { name }),
      ...(role !== opened.role && { role }),
      ...(password() !== '' && { password: password() }),
    });
    return { kind: 'saved', saved };
  },
});
