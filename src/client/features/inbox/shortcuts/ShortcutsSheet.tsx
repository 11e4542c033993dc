import type { ReactNode } from 'react';
import { Sheet } from '../../../ui/Sheet';
import type { ShortcutsRef } from './shortcuts.machine';
import { shortcutsText as text } from './shortcuts.text';
import './shortcuts.css';

export function ShortcutsSheet({ shortcuts }: { shortcuts: ShortcutsRef }): ReactNode {
  return (
    <Sheet title={text.title} onClose={() => shortcuts.send({ type: 'sheet.close' })}>
      <dl className="shortcuts">
        {text.rows.map(({ keys, action }) => (
          <div key={action}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
      <p>{text.hint}</p>
    </Sheet>
  );
}
