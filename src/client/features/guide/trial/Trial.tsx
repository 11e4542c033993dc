import { Button } from '@adobe/react-spectrum/Button';
import { TextField } from '@adobe/react-spectrum/TextField';
import Box from '@spectrum-icons/workflow/Box';
import MagicWand from '@spectrum-icons/workflow/MagicWand';
import Send from '@spectrum-icons/workflow/Send';
import User from '@spectrum-icons/workflow/User';
import { useSelector } from '@xstate/react';
import {
  useLayoutEffect,
  useRef,
  type ComponentRef,
  type FormEvent,
  type ReactNode,
  type RefObject,
} from 'react';
import { MAX_MESSAGE_LENGTH } from '../../../../contract/limits';
import { handoffReasonText } from '../../../model/handoff.text';
import type { LazyScreenRef } from '../../../model/lazy-screen.machine';
import { FailureNotice, Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { Sources } from '../citations/Citations';
import { CitedProducts } from '../citations/CitedProducts';
import type { GuideRef } from '../guide.machine';
import type { TrialMachine, TrialRef, Turn } from './trial.machine';
import { trialText as text } from './trial.text';
import './trial.css';

const MAX_CANDIDATES = 3;

interface Props {
  guide: GuideRef;
}

export function Trial({
  guide,
  loader,
}: Props & { loader: LazyScreenRef<TrialMachine> }): ReactNode {
  const trial = useSelector(loader, ({ context }) => context.screen);
  const hasFailed = useSelector(loader, (snapshot) => snapshot.matches('failed'));
  if (trial) return <Conversation guide={guide} trial={trial} />;
  const retry = (
    <TextButton onPress={() => loader.send({ type: 'screen.retry' })}>{text.retry}</TextButton>
  );
  return hasFailed && <Notice tone="negative" title={text.notLoaded} actions={retry} />;
}

/** Shows the end, also when a product's name or a notice arrives after the reply. */
function useEndInView(): RefObject<HTMLDivElement | null> {
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const log = content.current!.parentElement!;
    const sizes = new ResizeObserver(() => (log.scrollTop = log.scrollHeight));
    sizes.observe(content.current!);
    return () => sizes.disconnect();
  }, []);
  return content;
}

function Conversation({ guide, trial }: Props & { trial: TrialRef }): ReactNode {
  const snapshot = useSelector(trial, (snapshot) => snapshot);
  const { turns, draft, sent, failure } = snapshot.context;
  const isAsking = snapshot.matches('asking');
  const last = turns.at(-1);
  const isEmpty = !last && !isAsking;
  const content = useEndInView();
  const field = useRef<ComponentRef<typeof TextField>>(null);

  /** The pressed button goes away or is disabled, and there is more to type. */
  function send(event: { type: 'draft.send' | 'trial.restart' }): void {
    field.current?.focus();
    trial.send(event);
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    send({ type: 'draft.send' });
  }
  function press(choice: string): void {
    // The button goes away. The field would raise a phone's keyboard, so the log takes the focus.
    content.current?.parentElement?.focus({ preventScroll: true });
    trial.send({ type: 'choice.press', text: choice });
  }

  return (
    <>
      {isEmpty && <p className="insights__hint">{text.lead}</p>}
      <div
        className="trial focusable"
        role="log"
        aria-label={text.log}
        tabIndex={0}
        hidden={isEmpty}
      >
        <div className="trial__turns" ref={content}>
          {turns.map((turn, index) => (
            <Exchange key={index} guide={guide} turn={turn} />
          ))}
          {last && !isAsking && last.reply.choices.length > 0 && (
            <div className="trial__choices" role="group" aria-label={text.choices}>
              {last.reply.choices.map((choice, index) => (
                <button key={index} className="focusable" onClick={() => press(choice)}>
                  {choice}
                </button>
              ))}
            </div>
          )}
          {last && snapshot.matches({ ready: 'outdated' }) && (
            <p className="trial__why">
              {text.outdated}{' '}
              <TextButton onPress={() => press(last.said)}>{text.askAgain}</TextButton>
            </p>
          )}
          {isAsking && (
            <>
              <Said>{sent.text}</Said>
              <p className="trial__why">{text.thinking}</p>
            </>
          )}
        </div>
      </div>
      <FailureNotice title={text.failed} failure={failure} />
      <form className="trial__form" onSubmit={submit}>
        <TextField
          ref={field}
          aria-label={text.question}
          placeholder={isEmpty ? text.firstPlaceholder : text.placeholder}
          autoComplete="off"
          enterKeyHint="send"
          maxLength={MAX_MESSAGE_LENGTH}
          width="100%"
          minWidth={0}
          value={draft}
          onChange={(draft) => trial.send({ type: 'draft.change', draft })}
        />
        <Button
          type="submit"
          variant="accent"
          aria-label={text.send}
          isDisabled={!snapshot.can({ type: 'draft.send' })}
        >
          <Send />
        </Button>
      </form>
      {last && (
        <p className="trial__restart">
          <TextButton onPress={() => send({ type: 'trial.restart' })}>{text.restart}</TextButton>
        </p>
      )}
    </>
  );
}

const Said = ({ children }: { children: string }): ReactNode => (
  <div className="trial__bubble trial__bubble--customer">
    <span className="visually-hidden">{text.customer}: </span>
    <p dir="auto">{children}</p>
  </div>
);

function Exchange({ guide, turn: { said, reply, outcome } }: Props & { turn: Turn }): ReactNode {
  const { engine, explanation, sources, candidates, products, reason, gathered } = reply;
  const Icon = outcome === 'tookOrder' ? Box : User;
  return (
    <>
      <Said>{said}</Said>
      <div className="trial__bubble">
        <span className="trial__author">
          <MagicWand size="XXS" />
          {engine === 'model' ? text.model : text.assistant}
        </span>
        <p dir="auto">{reply.text}</p>
      </div>
      <div className="trial__why">
        <p>{explanation}</p>
        <Sources guide={guide} ids={sources} place="page" />
        {reason === 'unknown' && (
          <Sources
            guide={guide}
            ids={candidates.slice(0, MAX_CANDIDATES)}
            place="page"
            label={text.closest}
          />
        )}
        <CitedProducts guide={guide} ids={products} />
      </div>
      {outcome !== 'answered' && (
        <div className={`trial__outcome trial__outcome--${outcome}`}>
          <strong>
            <Icon size="XS" />
            {text.outcomes[outcome].title}
          </strong>
          <p>
            {reason && outcome !== 'tookOrder' && `${handoffReasonText[reason]}. `}
            {text.outcomes[outcome].hint}
          </p>
        </div>
      )}
      {gathered && (
        <div className="trial__outcome trial__outcome--note" role="note">
          <strong>{text.gathered}</strong>
          <p>{gathered}</p>
        </div>
      )}
    </>
  );
}
