import type { ReactNode } from 'react';
import type { ChatLook } from '../../contract/widget';
import { Icon } from '../Icon';
import type { HostPort } from '../model/ports';
import { text } from '../site-chat.text';

export function Header({ look, host }: { look: ChatLook; host?: HostPort }): ReactNode {
  return (
    <header>
      <div className="header">
        <span className="header-mark">
          <Icon name="shop" />
        </span>
        <div>
          <h1>{look.name || text.title}</h1>
          <p>{text.subtitle}</p>
        </div>
        {host && (
          <button
            type="button"
            className="icon-button"
            aria-label={text.close}
            onClick={host.close}
          >
            <Icon name="close" />
          </button>
        )}
      </div>
      {look.messengers.length > 0 && (
        <nav className="messengers" aria-label={text.messengers.label}>
          {text.messengers.lead}
          {look.messengers.map(({ name, link }) => (
            <a key={name} href={link} target="_blank" rel="noreferrer">
              {text.messengers.names[name] ?? name}
            </a>
          ))}
        </nav>
      )}
    </header>
  );
}
