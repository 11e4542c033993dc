import LogOut from '@spectrum-icons/workflow/LogOut';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { SessionRef } from './session.machine';
import { sessionText as text } from './session.text';

export function SignOutButton({ session }: { session: SessionRef }): ReactNode {
  const name = useSelector(session, ({ context }) => context.operatorName);
  if (name === null) return null;
  return (
    <button
      type="button"
      className="navigation__entry"
      title={text.signedInAs(name)}
      onClick={() => session.send({ type: 'session.signOut' })}
    >
      <LogOut size="S" />
      {text.signOut}
    </button>
  );
}
