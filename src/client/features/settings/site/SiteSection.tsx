import { Button, Checkbox, Link, TextArea, TextField } from '@adobe/react-spectrum';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { MAX_GREETING_LENGTH } from '../../../../contract/widget';
import type { Draft } from '../../../ui/Editor';
import { Notice } from '../../../ui/Notice';
import { Card, Facts, FormCard } from '../Card';
import type { SectionProps } from '../section';
import { reachOf, type EmbedLineRef } from './embed-line.machine';
import { Preview } from './Preview';
import { COLORS, REACH_WARNINGS, siteText as text } from './site.text';
import { hasTooManySites, linkOf, wrongSiteIn, type WidgetFields } from './widget-form';
import './site.css';

export function SiteSection({ settings, shop, isOwner }: SectionProps): ReactNode {
  const form = useSelector(settings, ({ context }) => context.forms.widget);
  const embedLine = useSelector(settings, ({ context }) => context.embedLine);
  const { color, greeting, privacyUrl, asksConsent, sites } = shop.widget;
  const swatch = (
    <span className="site-color" role="img" aria-label={color} style={{ background: color }} />
  );

  return (
    <div className="site-settings">
      <div className="settings__cards">
        <EmbedCard embedLine={embedLine} />
        <FormCard
          form={form}
          shop={shop}
          canEdit={isOwner}
          title={text.look}
          wording={{
            color: { label: text.color },
            greeting: { label: text.greeting },
            privacyUrl: { label: text.privacyUrl },
            asksConsent: { label: text.consent, show: text.consentShown },
            sites: { label: text.sites },
          }}
          summary={
            <Facts
              rows={[
                [text.color, swatch],
                [text.greeting, greeting || text.stock],
                [text.privacyUrl, privacyUrl || text.noLink],
                [text.consent, text.consentShown(asksConsent)],
                [text.sites, sites.join(', ') || text.anySite],
              ]}
            />
          }
        >
          {(draft) => <LookFields {...draft} />}
        </FormCard>
      </div>
      <Preview form={form} shop={shop} />
    </div>
  );
}

function EmbedCard({ embedLine }: { embedLine: EmbedLineRef }): ReactNode {
  const snapshot = useSelector(embedLine, (snapshot) => snapshot);
  const { address, line } = snapshot.context;
  const warning = REACH_WARNINGS[reachOf(address)];
  const copy = (
    <Button variant="accent" onPress={() => embedLine.send({ type: 'line.copy' })}>
      {snapshot.matches('copied') ? text.copied : text.copy}
    </Button>
  );
  return (
    <Card title={text.embed} hint={text.embedHint} tools={copy}>
      <code className="site-line">{line}</code>
      {snapshot.matches('refused') && <Notice tone="negative">{text.copyRefused}</Notice>}
      {warning && <Notice tone="warning">{warning}</Notice>}
      <p className="settings-card__hint">
        {text.page}{' '}
        <Link href={`${address}/chat`} target="_blank">
          {`${address}/chat`}
        </Link>
      </p>
    </Card>
  );
}

const errorProps = (errorMessage: string | false) =>
  errorMessage ? { errorMessage, validationState: 'invalid' as const } : {};

function LookFields({ fields, bind, change }: Draft<WidgetFields>): ReactNode {
  const wrongSite = wrongSiteIn(fields.sites);
  return (
    <>
      <fieldset className="site-colors">
        <legend>{text.color}</legend>
        {Object.entries(COLORS).map(([color, name]) => (
          <input
            key={color}
            className="site-color"
            type="radio"
            name="color"
            aria-label={name}
            style={{ background: color }}
            checked={fields.color === color}
            onChange={() => change({ color })}
          />
        ))}
        <label>
          <input
            type="color"
            value={fields.color}
            onChange={({ target }) => change({ color: target.value })}
          />
          {text.ownColor}
        </label>
      </fieldset>
      <TextArea
        label={text.greeting}
        description={text.greetingHint}
        maxLength={MAX_GREETING_LENGTH}
        {...bind('greeting')}
      />
      <TextField
        label={text.privacyUrl}
        description={text.privacyHint}
        inputMode="url"
        {...bind('privacyUrl')}
        {...errorProps(linkOf(fields.privacyUrl) === null && text.wrongLink)}
      />
      <Checkbox
        isEmphasized
        isSelected={fields.asksConsent}
        onChange={(asksConsent) => change({ asksConsent })}
      >
        {text.askConsent}
      </Checkbox>
      <TextArea
        label={text.sites}
        description={text.sitesHint}
        {...bind('sites')}
        {...errorProps(
          wrongSite
            ? text.wrongSite(wrongSite)
            : hasTooManySites(fields.sites) && text.tooManySites,
        )}
      />
    </>
  );
}
