import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { isSendKey } from '../../client/ui/is-send-key';
import { MAX_NAME_LENGTH } from '../../contract/limits';
import { Icon } from '../Icon';
import { text } from '../site-chat.text';
import type { VisitRef } from './visit.machine';

export function Welcome({ visit, onNamed }: { visit: VisitRef; onNamed(): void }): ReactNode {
  const name = useSelector(visit, ({ context }) => context.name);
  // A photo registers the visitor before their first message, and the name goes with that.
  const isStranger = useSelector(visit, (snapshot) => snapshot.matches({ visitor: 'stranger' }));
  const isForgotten = useSelector(visit, (snapshot) =>
    snapshot.matches({ visitor: { stranger: 'forgotten' } }),
  );

  return (
    <div className="scroller">
      <div className="welcome">
        <span className="welcome-mark">
          <Icon name="talk" />
        </span>
        <h2>{text.welcome.title}</h2>
        <p>{isForgotten ? text.welcome.forgotten : text.welcome.invitation}</p>
        {isStranger && (
          <label>
            {text.welcome.name}
            <input
              autoComplete="given-name"
              enterKeyHint="next"
              maxLength={MAX_NAME_LENGTH}
              placeholder={text.welcome.namePlaceholder}
              value={name}
              onChange={({ target }) => visit.send({ type: 'name.change', name: target.value })}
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
