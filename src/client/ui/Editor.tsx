import { Button } from '@adobe/react-spectrum/Button';
import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { useSelector } from '@xstate/react';
import { useEffect, type ReactNode } from 'react';
import { hasWorkToLose, isSame, type EditorRef } from '../model/editor.machine';
import { ClashChoice, type Wording } from './ClashChoice';
import { FormDialog } from './FormDialog';
import { FailureNotice, Notice } from './Notice';

const text = {
  save: 'Сохранить',
  saveMine: 'Сохранить мою версию',
  cancel: 'Отмена',
  failed: 'Не удалось сохранить.',
  stale: 'Пока вы редактировали, кто-то сохранил другую версию.',
  choose: 'Выберите, что оставить, или объедините обе в поле выше.',
  gone: 'Пока вы редактировали, это кто-то удалил. Сохраните, чтобы вернуть с вашим текстом.',
  discardTitle: 'Закрыть без сохранения?',
  discardWarning: 'Всё, что вы здесь изменили, пропадёт.',
  discard: 'Не сохранять',
  keep: 'Вернуться',
};

/** What a form's controls are drawn from. */
export interface Draft<Fields> {
  fields: Fields;
  isSaving: boolean;
  change(fields: Partial<Fields>): void;
  /** The props of the control for one field. */
  bind<Name extends keyof Fields>(
    name: Name,
  ): { value: Fields[Name]; onChange(value: Fields[Name]): void; width: string };
}

interface Props<Fields extends object, Saved> {
  editor: EditorRef<Fields, Saved>;
  saveLabel?: string;
  wording: Wording<Fields>;
  children: (draft: Draft<Fields>) => ReactNode;
}

/** Goes into a `DialogContainer` whose `onDismiss` sends the editor `draft.dismiss`. */
export function EditorDialog<Fields extends object, Saved>(
  props: Props<Fields, Saved> & { title: string },
): ReactNode {
  const { body, save, cancel } = useEditor(props);
  return (
    <FormDialog title={props.title} action={save} cancel={cancel}>
      {body}
    </FormDialog>
  );
}

export function InlineEditor<Fields extends object, Saved>(props: Props<Fields, Saved>): ReactNode {
  const { body, save, cancel } = useEditor(props);
  const { label, ...button } = save;
  return (
    <div className="form">
      {body}
      <div className="form__buttons">
        <Button variant="secondary" {...cancel}>
          {text.cancel}
        </Button>
        <Button variant="accent" {...button}>
          {label}
        </Button>
      </div>
    </div>
  );
}

/** A long form scrolls to the reason why it is still open. */
const scrollTo = (element: HTMLElement | null): void =>
  element?.scrollIntoView({ block: 'nearest' });

/** The browser asks, in its own words, before a reload or a closed tab. */
function useLeavingPrompt(isAsking: boolean): void {
  useEffect(() => {
    if (!isAsking) return;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [isAsking]);
}

function useEditor<Fields extends object, Saved>(props: Props<Fields, Saved>) {
  const { editor, saveLabel = text.save, wording, children } = props;
  const snapshot = useSelector(editor, (snapshot) => snapshot);
  const { fields, failure, clashes } = snapshot.context;
  const isSaving = snapshot.matches('saving');
  useLeavingPrompt(snapshot.status === 'active' && hasWorkToLose(snapshot.context));
  const change = (fields: Partial<Fields>): void => editor.send({ type: 'draft.change', fields });
  const discard = (): void => editor.send({ type: 'draft.discard' });
  const keep = (): void => editor.send({ type: 'draft.keep' });

  const body = (
    <>
      {children({
        fields,
        isSaving,
        change,
        bind: (name) => ({
          value: fields[name],
          onChange: (value) => change({ [name]: value } as object),
          width: '100%',
        }),
      })}
      {snapshot.matches('editing') && !snapshot.matches({ editing: { lastSave: 'none' } }) && (
        <div ref={scrollTo}>
          <FailureNotice title={text.failed} failure={failure} />
          {snapshot.matches({ editing: { lastSave: 'stale' } }) && (
            <Notice tone="warning" title={text.stale}>
              {text.choose}
            </Notice>
          )}
          {clashes.map((clash) => (
            <ClashChoice
              key={String(clash.name)}
              clash={clash}
              wording={wording[clash.name]}
              value={fields[clash.name]}
              onChoose={(value) => change({ [clash.name]: value } as object)}
            />
          ))}
          {snapshot.matches({ editing: { lastSave: 'gone' } }) && (
            <Notice tone="warning">{text.gone}</Notice>
          )}
        </div>
      )}
      <DialogContainer onDismiss={keep}>
        {snapshot.matches({ editing: { draft: 'confirmingDiscard' } }) && (
          <FormDialog
            isAlert
            title={text.discardTitle}
            action={{ label: text.discard, onPress: discard }}
            cancel={{ label: text.keep, autoFocus: true, onPress: keep }}
          >
            <span>{text.discardWarning}</span>
          </FormDialog>
        )}
      </DialogContainer>
    </>
  );
  const overwrites =
    clashes.length > 0 && clashes.every(({ name, mine }) => isSame(fields[name], mine));
  const save = {
    label: overwrites ? text.saveMine : saveLabel,
    isPending: isSaving,
    isDisabled: !isSaving && !snapshot.can({ type: 'draft.save' }),
    onPress: () => editor.send({ type: 'draft.save' }),
  };
  return { body, save, cancel: { onPress: discard } };
}
