import { useSelector } from '@xstate/react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { ChatLook } from '../../../../contract/widget';
import type { WholeShop } from '../../../model/ports/settings';
import type { ShopFormRef } from '../shop-form.machine';
import { siteText as text } from './site.text';
import { settingsOf, type WidgetFields } from './widget-form';

interface Props {
  form: ShopFormRef<WidgetFields>;
  shop: WholeShop;
}

/** The customer's own page, cut off from the server, and dressed as the draft says. */
export function Preview({ form, shop: { name, widget } }: Props): ReactNode {
  const editor = useSelector(form, ({ children }) => children.editor);
  const draft = useSelector(editor, (snapshot) => snapshot?.context.fields);
  const frame = useRef<HTMLIFrameElement>(null);
  const look: Partial<ChatLook> = { name, ...(draft ? settingsOf(draft) : widget) };
  const dress = (): void => frame.current?.contentWindow?.postMessage(look, location.origin);
  useEffect(dress);

  return (
    <figure className="site-preview">
      <figcaption>{text.preview}</figcaption>
      <iframe ref={frame} src="/chat?preview" title={text.preview} onLoad={dress} />
    </figure>
  );
}
