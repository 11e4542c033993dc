import { Link } from '@adobe/react-spectrum/Link';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Link as RouteLink } from 'wouter';
import { channelText } from '../../model/channel.text';
import { sectionUrl, type Section } from '../../model/route';
import { Notice } from '../../ui/Notice';
import { TextButton } from '../../ui/TextButton';
import type { ShopRef } from './shop.machine';
import { shopText as text } from './shop.text';

const linkTo = (section: Section): ReactNode => (
  <RouteLink href={sectionUrl(section)} className="text-button">
    {text.openSettings}
  </RouteLink>
);

/** What every screen has to say of the shop as a whole. */
export function ShopNotices({ shop, isOwner }: { shop: ShopRef; isOwner?: boolean }): ReactNode {
  const facts = useSelector(shop, ({ context }) => context.shop);
  const storageTrouble = useSelector(shop, ({ context }) => context.storageTrouble);
  if (!facts) return null;
  const storage = storageTrouble === 'storage_full' ? text.diskFull : text.folderGone;
  // Their health is stored too, and nothing is sent or received without a write.
  const channels = storageTrouble ? [] : facts.channels;
  const paused = facts.pausedConnections;

  const sampleActions = (
    <>
      <Link href="/chat" target="_blank" UNSAFE_className="text-button">
        {text.writeAsCustomer}
      </Link>
      {isOwner && (
        <TextButton onPress={() => shop.send({ type: 'samples.remove' })}>
          {text.removeSamples}
        </TextButton>
      )}
    </>
  );
  const start = (
    <TextButton onPress={() => shop.send({ type: 'assistant.toggle' })}>
      {text.startAssistant}
    </TextButton>
  );
  return (
    <>
      {storageTrouble && (
        <Notice tone="negative" title={storage.title}>
          {storage.cure}
        </Notice>
      )}
      {facts.hasSamples && (
        <Notice tone="info" title={text.samples} actions={sampleActions}>
          {text.samplesNotice}
        </Notice>
      )}
      {paused && (
        <Notice
          tone="warning"
          title={text.restored}
          actions={linkTo(paused.every((name) => name === 'model') ? 'assistant' : 'channels')}
        >
          {text.paused(
            paused.map((name) => (name === 'model' ? text.model : channelText(name).name)),
          )}
        </Notice>
      )}
      {channels.map(
        ({ name, trouble, canSend }) =>
          trouble !== null && (
            <Notice
              key={name}
              tone="negative"
              title={(canSend ? text.notReceiving : text.channelDown)(channelText(name).name)}
              actions={linkTo('channels')}
            >
              {trouble} {canSend ? text.repliesGo : text.repliesWait}
            </Notice>
          ),
      )}
      {facts.gaps?.map((gap) => (
        <Notice
          key={`${gap.channel} ${gap.cause}`}
          tone="warning"
          title={text.gaps[gap.cause].title(channelText(gap.channel).name)}
          actions={
            <TextButton onPress={() => shop.send({ type: 'gap.dismiss', gap })}>
              {text.dismissGap}
            </TextButton>
          }
        >
          {text.gaps[gap.cause].hint} {text.noticedAt(gap.noticedAt)}{' '}
          {gap.channel === 'vk' && text.lookInVk}
        </Notice>
      ))}
      {!facts.assistantEnabled && (
        <Notice tone="warning" title={text.assistantStopped} actions={start}>
          {text.assistantStoppedNotice}
        </Notice>
      )}
    </>
  );
}
