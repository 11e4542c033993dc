import { ActionButton } from '@adobe/react-spectrum';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { WholeShop } from '../../model/ports/settings';
import type { Wording } from '../../ui/ClashChoice';
import { InlineEditor, type Draft } from '../../ui/Editor';
import { settingsText as text } from './settings.text';
import type { ShopFormRef } from './shop-form.machine';

interface CardProps {
  title: string;
  /** What the card is for, in a sentence. */
  hint?: string;
  /** At the end of the title's line. */
  tools?: ReactNode;
  children: ReactNode;
}

export function Card({ title, hint, tools, children }: CardProps): ReactNode {
  return (
    <section className="settings-card" aria-label={title}>
      <header className="settings-card__header">
        <h2>{title}</h2>
        {tools}
      </header>
      {hint && <p className="settings-card__hint">{hint}</p>}
      {children}
    </section>
  );
}

interface FormProps<Fields extends object> extends Pick<CardProps, 'title' | 'hint'> {
  form: ShopFormRef<Fields>;
  shop: WholeShop;
  canEdit: boolean;
  wording: Wording<Fields>;
  /** The settings as they are now. */
  summary: ReactNode;
  children: (draft: Draft<Fields>) => ReactNode;
}

/** Shows some of the shop's settings, and turns into their form. */
export function FormCard<Fields extends object>(props: FormProps<Fields>): ReactNode {
  const { form, shop, canEdit, title, hint, wording, summary, children } = props;
  const editor = useSelector(form, (snapshot) => snapshot.children.editor);
  // It stays in place while the form is open, so that focus is not lost with it.
  const action = editor ? text.close : text.edit;
  const edit = canEdit && (
    <ActionButton
      aria-label={`${action}: ${title}`}
      aria-expanded={editor !== undefined}
      onPress={() =>
        editor ? editor.send({ type: 'draft.dismiss' }) : form.send({ type: 'form.edit', shop })
      }
    >
      {action}
    </ActionButton>
  );
  return (
    <Card title={title} hint={hint} tools={edit}>
      {editor ? (
        <InlineEditor editor={editor} wording={wording}>
          {children}
        </InlineEditor>
      ) : (
        summary
      )}
    </Card>
  );
}

/** Names and values, side by side. */
export function Facts({ rows }: { rows: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="settings-facts">
      {rows.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
