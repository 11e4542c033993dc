import { Button } from '@adobe/react-spectrum/Button';
import { TextField } from '@adobe/react-spectrum/TextField';
import Shop from '@spectrum-icons/workflow/Shop';
import { useSelector } from '@xstate/react';
import type { FormEvent, ReactNode } from 'react';
import { FailureNotice } from '../../ui/Notice';
import { Placeholder } from '../../ui/Placeholder';
import type { SessionRef } from './session.machine';
import { sessionText as text } from './session.text';
import './sign-in.css';

export function SignInScreen({ session }: { session: SessionRef }): ReactNode {
  const snapshot = useSelector(session, (snapshot) => snapshot);
  const { operatorName, failure } = snapshot.context;

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const credentials = () => ({
      name: String(form.get('name')),
      password: String(form.get('password')),
    });
    session.send({ type: 'session.signIn', credentials });
  }

  return (
    <main className="sign-in">
      <form className="sign-in__form" onSubmit={submit}>
        <Placeholder
          icon={<Shop />}
          level={1}
          title={text.title}
          hint={operatorName ? text.expired : text.hint}
        />
        <TextField
          width="100%"
          name="name"
          label={text.name}
          autoComplete="username"
          defaultValue={operatorName ?? ''}
          autoFocus={!operatorName}
        />
        <TextField
          width="100%"
          name="password"
          type="password"
          label={text.password}
          autoComplete="current-password"
          autoFocus={Boolean(operatorName)}
        />
        <FailureNotice failure={failure} />
        <Button
          type="submit"
          variant="accent"
          isPending={snapshot.matches({ access: { signedOut: 'signingIn' } })}
        >
          {text.signIn}
        </Button>
        <details className="sign-in__forgot">
          <summary className="focusable">{text.forgot}</summary>
          <p>{text.askOwner}</p>
          <p>
            {text.onlyOwner} <code>{text.resetCommand}</code>
          </p>
          <p>{text.onServer}</p>
        </details>
      </form>
    </main>
  );
}
