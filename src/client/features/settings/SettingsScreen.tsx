import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { useSelector } from '@xstate/react';
import type { ComponentType, ReactNode } from 'react';
import { Link } from 'wouter';
import { SECTIONS, sectionUrl, type Section } from '../../model/route';
import { Busy } from '../../ui/Busy';
import { LoadFailed } from '../../ui/LoadFailed';
import { PageLayout } from '../../ui/PageLayout';
import { ModelCard } from './assistant/ModelCard';
import { OrderTakingCard } from './assistant/OrderTakingCard';
import { WordingCards } from './assistant/WordingCards';
import { ChannelsSection } from './channels/ChannelsSection';
import { DataSection } from './data/DataSection';
import type { SectionProps } from './section';
import type { SettingsLoaderRef } from './settings-loader.machine';
import type { SettingsRef } from './settings.machine';
import { SECTION_TITLES, settingsText as text } from './settings.text';
import { ShopSection } from './shop/ShopSection';
import { StaffSection } from './staff/StaffSection';
import { SiteSection } from './site/SiteSection';
import './settings.css';

const VIEWS: Record<Section, ComponentType<SectionProps>> = {
  shop: ShopSection,
  channels: ChannelsSection,
  assistant: (props) => (
    <>
      <OrderTakingCard {...props} />
      <WordingCards {...props} />
      <ModelCard {...props} />
    </>
  ),
  staff: StaffSection,
  data: DataSection,
  site: SiteSection,
};

interface Slots {
  /** Stands above the cards, and is brief where the address names a section. */
  lead(isBrief: boolean): ReactNode;
  /** A phone's bar has no room for «Выйти», so it stands here. */
  onSignOut(): void;
}

export function SettingsScreen({
  loader,
  ...slots
}: Slots & { loader: SettingsLoaderRef }): ReactNode {
  const settings = useSelector(loader, ({ context }) => context.settings);
  const hasFailed = useSelector(loader, (snapshot) => snapshot.matches('failed'));
  if (settings) return <Settings settings={settings} {...slots} />;
  if (!hasFailed) return <Busy label={text.loading} />;
  return <LoadFailed title={text.failed} onRetry={() => loader.send({ type: 'settings.retry' })} />;
}

function Settings({ settings, lead, onSignOut }: Slots & { settings: SettingsRef }): ReactNode {
  const { section: named, loaded, failure } = useSelector(settings, ({ context }) => context);
  const section = named ?? 'shop';
  if (!loaded && !failure) return <Busy label={text.loading} />;
  if (!loaded) {
    return (
      <LoadFailed title={text.failed} onRetry={() => settings.send({ type: 'settings.retry' })} />
    );
  }
  const View = VIEWS[section];
  const signOut = loaded.account && (
    <span className="settings__sign-out">
      <ActionButton onPress={onSignOut}>{text.signOut}</ActionButton>
    </span>
  );
  return (
    <PageLayout title={text.title} tools={signOut}>
      <div className="settings">
        <nav className="settings__sections" aria-label={text.sections}>
          {SECTIONS.filter((name) => name !== 'data' || loaded.role === 'owner').map((name) => (
            <Link
              key={name}
              href={sectionUrl(name)}
              aria-current={name === section ? 'page' : undefined}
            >
              {SECTION_TITLES[name]}
            </Link>
          ))}
        </nav>
        <div className="settings__cards">
          {lead(named !== undefined)}
          <View settings={settings} shop={loaded.shop} isOwner={loaded.role === 'owner'} />
        </div>
      </div>
    </PageLayout>
  );
}
