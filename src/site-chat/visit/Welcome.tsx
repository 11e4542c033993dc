import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { isSendKey } from '../../browser/input';
import { MAX_NAME_LENGTH } from '../../contract/limits';
import { Icon } from '../Icon';
import { text } from '../site-chat.text';
import type { VisitRef } from './visit.machine';

interface Props {
  visit: VisitRef;
  /** The owner's, in place of the stock one. */
  greeting: string;
  onNamed(): void;
}

export function Welcome({ visit, greeting, onNamed }: Props): ReactNode {
  const { visitor } = visit.getSnapshot().context;
  const name = useSelector(visitor, ({ context }) => context.name);
  // A photo registers the visitor before their first message, and the name goes with that.
  const isStranger = useSelector(visitor, (snapshot) => !snapshot.matches('known'));
  const isForgotten = useSelector(visit, (snapshot) => snapshot.matches({ conversation: 'lost' }));

  return (
    <div className="scroller">
      <div className="welcome">
        <span className="welcome-mark">
          <Icon name="talk" />
        </span>
        {greeting ? <p className="greeting">{greeting}</p> : <h2>{text.welcome.title}</h2>}
        {isForgotten ? (
          <p>{text.welcome.forgotten}</p>
        ) : (
          !greeting && <p>{text.welcome.invitation}</p>
        )}
        {isStranger && (
          <label>
            {text.welcome.name}
            <input
              autoComplete="given-name"
              enterKeyHint="next"
              maxLength={MAX_NAME_LENGTH}
              placeholder={text.welcome.namePlaceholder}
              value={name}
              onChange={({ target }) => visitor.send({ type: 'name.change', name: target.value })}
              onKeyDown={(event) => {
                if (!isSendKey(event.nativeEvent)) return;
                event.preventDefault();
                onNamed();
              }}
            />
          </label>
        )}
      </div>
    </div>
  );
}
