import { Link } from '@adobe/react-spectrum/Link';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { channelText } from '../../model/channel.text';
import { Notice } from '../../ui/Notice';
import { TextButton } from '../../ui/TextButton';
import type { ShopRef } from './shop.machine';
import { shopText as text } from './shop.text';

/** What every screen has to say of the shop as a whole. */
export function ShopNotices({ shop }: { shop: ShopRef }): ReactNode {
  const facts = useSelector(shop, ({ context }) => context.shop);
  if (!facts) return null;

  const sampleActions = (
    <>
      <Link href="/chat" target="_blank" UNSAFE_className="text-button">
        {text.writeAsCustomer}
      </Link>
      <TextButton onPress={() => shop.send({ type: 'samples.remove' })}>
        {text.removeSamples}
      </TextButton>
    </>
  );
  const start = (
    <TextButton onPress={() => shop.send({ type: 'assistant.toggle' })}>
      {text.startAssistant}
    </TextButton>
  );
  return (
    <>
      {facts.hasSamples && (
        <Notice tone="info" title={text.samples} actions={sampleActions}>
          {text.samplesNotice}
        </Notice>
      )}
      {facts.channels.map(
        ({ name, trouble }) =>
          trouble !== null && (
            <Notice key={name} tone="negative" title={text.channelDown(channelText(name).name)}>
              {trouble} {text.channelDownNotice}
            </Notice>
          ),
      )}
      {!facts.assistantEnabled && (
        <Notice tone="warning" title={text.assistantStopped} actions={start}>
          {text.assistantStoppedNotice}
        </Notice>
      )}
    </>
  );
}
