// What the cards of the messengers and of the model share.
import { Button, DialogContainer, StatusLight, TextField } from '@adobe/react-spectrum';
import { useSelector } from '@xstate/react';
import { useRef, type ComponentProps, type FormEvent, type ReactNode } from 'react';
import { explainFailure } from '../../../model/failure.text';
import type { Connection, ConnectionFields } from '../../../model/ports/connections';
import { Busy } from '../../../ui/Busy';
import { FocusFallback } from '../../../ui/DeleteConfirmation';
import { FormDialog } from '../../../ui/FormDialog';
import { LoadFailed } from '../../../ui/LoadFailed';
import { FailureNotice, Notice } from '../../../ui/Notice';
import { Card } from '../Card';
import type { SettingsRef } from '../settings.machine';
import { settingsText } from '../settings.text';
import { channelsText as text, STATES } from './channels.text';
import { reasonOf, type ConnectionRef } from './connection.machine';
import './channels.css';

interface EachProps {
  settings: SettingsRef;
  children(connection: Connection, card: ConnectionRef): ReactNode;
}

/** Draws each connection, once they have been read. */
export function EachConnection({ settings, children }: EachProps): ReactNode {
  const connections = useSelector(settings, ({ context }) => context.connections);
  const { list, failure, cards } = useSelector(connections, ({ context }) => context);
  if (!list && !failure) return <Busy label={text.loading} />;
  if (!list) {
    return (
      <LoadFailed
        title={text.failed}
        onRetry={() => connections.send({ type: 'connections.show' })}
      />
    );
  }
  return (
    <>
      {failure && (
        <Notice tone="warning" title={text.stale}>
          {explainFailure(failure)}
        </Notice>
      )}
      {list.map((connection) => children(connection, cards[connection.name]))}
    </>
  );
}

/** Never `type="password"`: a browser would fill in, or offer to replace, the owner's own password. */
export function PlainField(props: ComponentProps<typeof TextField>): ReactNode {
  return (
    <TextField width="100%" autoComplete="off" autoCorrect="off" spellCheck="false" {...props} />
  );
}

/** The options that few need. They open by themselves when the cure is among them. */
export function MoreFields({
  card,
  children,
}: {
  card: ConnectionRef;
  children: ReactNode;
}): ReactNode {
  const reason = useSelector(card, ({ context }) => reasonOf(context.failure));
  const holdsCure = reason === 'unreachable' || reason === 'certificate' || reason === 'field';
  return (
    <details className="connection__more" open={holdsCure}>
      <summary>{text.more}</summary>
      <div className="form">{children}</div>
    </details>
  );
}

/** What was typed or ticked under this name, unless it is empty. */
export type Typed = (name: string) => string | undefined;

const LIGHTS = {
  off: 'neutral',
  connected: 'positive',
  trouble: 'negative',
  paused: 'notice',
} as const;

interface Props {
  title: string;
  hint?: string;
  connection: Connection;
  card: ConnectionRef;
  isOwner: boolean;
  /** The service has accepted it, yet nothing can come. `children` say why. */
  cannotWork?: boolean;
  /** Shown once it is connected. */
  facts: ReactNode;
  /** Uncontrolled, so that what is typed stays in the page. */
  form: ReactNode;
  fieldsOf(typed: Typed): ConnectionFields;
  pausedNotice: string;
  disconnectQuestion: string;
  /** Before the usual buttons, and also for a connection that the environment gives. */
  action?: ReactNode;
  /** Under the buttons. */
  footer?: ReactNode;
  /** Above the rest, in any state. */
  children?: ReactNode;
}

export function ConnectionCard(props: Props): ReactNode {
  const { title, hint, connection, card, isOwner, facts, form, fieldsOf, action, children } = props;
  const { state, source, trouble } = connection;
  const snapshot = useSelector(card, (snapshot) => snapshot);
  const anchor = useRef<HTMLSpanElement>(null);
  // The form and the dialogs go away with the button that was pressed in them.
  const keepFocus = <FocusFallback anchor={anchor} />;
  const isOff = state === 'off';
  const canChange = isOwner && source !== 'environment';
  const hasForm = canChange && (isOff || snapshot.matches({ form: 'open' }));
  const isConnecting = snapshot.matches({ request: 'connecting' });
  const failure = snapshot.matches({ request: 'idle' }) && (
    <FailureNotice failure={snapshot.context.failure} />
  );

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const typed: Typed = (name) => String(data.get(name) ?? '').trim() || undefined;
    card.send({ type: 'connection.submit', fields: () => fieldsOf(typed) });
  }

  const shown = state === 'connected' && props.cannotWork ? 'trouble' : state;
  const light = <StatusLight variant={LIGHTS[shown]}>{STATES[shown]}</StatusLight>;
  return (
    <Card
      title={title}
      hint={hint}
      tools={
        <div className="connection__state" role="status">
          {light}
        </div>
      }
    >
      {trouble && <Notice tone="warning">{trouble}</Notice>}
      {state === 'paused' && <Notice tone="warning">{props.pausedNotice}</Notice>}
      {children}
      {hasForm ? (
        <form className="form" onSubmit={submit}>
          {form}
          {keepFocus}
          {failure}
          <div className="connection__buttons">
            <Button type="submit" variant="accent" isPending={isConnecting}>
              {isOff ? text.connect : text.save}
            </Button>
            {!isOff && (
              <Button variant="secondary" onPress={() => card.send({ type: 'form.close' })}>
                {text.cancel}
              </Button>
            )}
          </div>
        </form>
      ) : (
        <>
          {isOff ? <p>{text.ownerOnly}</p> : facts}
          {source === 'environment' && (
            <p className="settings-card__hint">{settingsText.locked}.</p>
          )}
          {failure}
          <div className="connection__buttons">
            {isOwner && action}
            {canChange && state !== 'connected' && (
              <Button
                variant="accent"
                isPending={isConnecting}
                onPress={() => card.send({ type: 'connection.submit', fields: () => ({}) })}
              >
                {state === 'paused' ? text.resume : text.recheck}
              </Button>
            )}
            {canChange && (
              <>
                <Button variant="secondary" onPress={() => card.send({ type: 'form.open' })}>
                  {settingsText.edit}
                </Button>
                <Button
                  variant="secondary"
                  onPress={() => card.send({ type: 'connection.disconnect' })}
                >
                  {text.disconnect}
                </Button>
              </>
            )}
          </div>
        </>
      )}
      {props.footer}
      <span hidden ref={anchor} />
      <Choice {...props}>{keepFocus}</Choice>
    </Card>
  );
}

/** Asks before a bot is taken from another service, or from this one. */
function Choice({ title, card, disconnectQuestion, children }: Props): ReactNode {
  const snapshot = useSelector(card, (snapshot) => snapshot);
  const { failure } = snapshot.context;
  const isDisconnecting = snapshot.matches({ request: 'disconnecting' });
  const confirm = (): void => card.send({ type: 'choice.confirm' });
  const cancel = (): void => card.send({ type: 'choice.cancel' });
  return (
    <DialogContainer onDismiss={cancel}>
      {failure && snapshot.matches({ request: 'confirmingTakeOver' }) ? (
        <FormDialog
          isAlert
          title={text.takeOverTitle}
          action={{ label: text.takeOver, onPress: confirm }}
          cancel={{ label: text.leave, autoFocus: true, onPress: cancel }}
        >
          {explainFailure(failure)}
          {children}
        </FormDialog>
      ) : (
        (isDisconnecting || snapshot.matches({ request: 'confirmingDisconnect' })) && (
          <FormDialog
            isAlert
            title={text.disconnectTitle(title)}
            action={{ label: text.disconnect, isPending: isDisconnecting, onPress: confirm }}
            cancel={{ autoFocus: true, onPress: cancel }}
          >
            {disconnectQuestion}
            {children}
          </FormDialog>
        )
      )}
    </DialogContainer>
  );
}
