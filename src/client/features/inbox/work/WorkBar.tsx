import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Button } from '@adobe/react-spectrum/Button';
import { Item, Menu } from '@adobe/react-spectrum/Menu';
import { MenuTrigger } from '@adobe/react-spectrum/MenuTrigger';
import More from '@spectrum-icons/workflow/More';
import { useSelector } from '@xstate/react';
import { Suspense, useRef, type ComponentRef, type ReactNode } from 'react';
import type { ChatStatus } from '../../../../contract/chat';
import type { ChatDetails } from '../../../model/chat';
import { lazyView } from '../../../ui/lazy-view';
import { Notice } from '../../../ui/Notice';
import { useReturnFocus } from '../../../ui/use-return-focus';
import type { ChatWorkRef } from './chat-work.machine';
import { snoozeTime } from './snooze-times';
import { workText as text } from './work.text';
import './work.css';

const WorkDialog = lazyView(async () => (await import('./WorkDialog')).WorkDialog);

const MENU = {
  hand: { type: 'handover.open' },
  snooze: { type: 'snooze.open' },
  done: { type: 'status.set', status: 'done' },
  spam: { type: 'status.set', status: 'spam' },
} as const;
type MenuKey = keyof typeof MENU;

const OFFERED: Record<ChatStatus, MenuKey[]> = {
  open: ['hand', 'snooze', 'spam'],
  snoozed: ['hand', 'snooze', 'done', 'spam'],
  done: ['hand', 'snooze', 'spam'],
  spam: [],
};

function ownerOf({ assignee }: ChatDetails, me: string): string {
  if (!assignee) return text.unowned;
  return assignee.id === me ? text.mine : text.ledBy(assignee.name);
}

/** Says where the chat stands and whose it is, and changes both. */
export function WorkBar({ work, chat }: { work: ChatWorkRef; chat: ChatDetails }): ReactNode {
  const snapshot = useSelector(work, (snapshot) => snapshot);
  const { me } = snapshot.context;
  const { status, snoozedUntil, assignee } = chat;
  // «Взять» leaves once it is pressed, and the menu once the chat is spam.
  const menuButton = useRef<ComponentRef<typeof ActionButton>>(null);
  const mainButton = useReturnFocus(status !== 'spam');
  if (!status) return null;

  function take(): void {
    menuButton.current?.focus();
    work.send({ type: 'chat.take' });
  }
  const isOpen = status === 'open';
  const offered = OFFERED[status].filter((key) => key !== 'hand' || me !== null);
  const hasDialog = snapshot.matches('choosingTime') || snapshot.matches('choosingColleague');
  return (
    <>
      <div className="work-bar" role="group" aria-label={text.label}>
        <p className={`work-bar__state work-bar__state--${status}`} role="status">
          <strong>
            {snoozedUntil
              ? text.snoozedUntil(snoozeTime(Date.parse(snoozedUntil)))
              : text.statuses[status]}
          </strong>
          {me !== null && status !== 'spam' && <span>{ownerOf(chat, me)}</span>}
        </p>
        {isOpen && me !== null && assignee?.id !== me && (
          <Button variant="secondary" onPress={take}>
            {text.take}
          </Button>
        )}
        <Button
          ref={mainButton}
          variant={isOpen ? 'primary' : 'secondary'}
          isPending={snapshot.matches('saving')}
          onPress={() => work.send({ type: 'status.set', status: isOpen ? 'done' : 'open' })}
        >
          {isOpen ? text.done : status === 'spam' ? text.notSpam : text.reopen}
        </Button>
        {offered.length > 0 && (
          <MenuTrigger align="end">
            <ActionButton ref={menuButton} isQuiet aria-label={text.more}>
              <More />
            </ActionButton>
            <Menu onAction={(key) => work.send(MENU[key as MenuKey])}>
              {offered.map((key) => (
                <Item key={key}>{text[key]}</Item>
              ))}
            </Menu>
          </MenuTrigger>
        )}
      </div>
      {status === 'spam' && <Notice tone="info">{text.spamHint}</Notice>}
      <Suspense>{hasDialog && <WorkDialog work={work} assigneeId={assignee?.id} />}</Suspense>
    </>
  );
}
