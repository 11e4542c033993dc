import { Checkbox, Link, TextArea } from '@adobe/react-spectrum';
import { create as createQr } from 'qrcode';
import { useMemo, type ReactNode } from 'react';
import type { MessengerName } from '../../../../contract/connections';
import { channelText } from '../../../model/channel.text';
import type { Connection, ConnectionFields } from '../../../model/ports/connections';
import { Notice } from '../../../ui/Notice';
import { Facts } from '../Card';
import type { SectionProps } from '../section';
import { settingsText, timeText } from '../settings.text';
import { channelsText as text, GUIDES } from './channels.text';
import type { ConnectionRef } from './connection.machine';
import {
  ConnectionCard,
  EachConnection,
  MoreFields,
  PlainField,
  type Typed,
} from './ConnectionCard';
import { PersonalAccounts } from './PersonalAccounts';

const fieldsOf = (typed: Typed): ConnectionFields => ({
  token: typed('token'),
  proxy: typed('proxy') ?? (typed('dropProxy') ? null : undefined),
  certificate: typed('certificate') ?? (typed('dropCertificate') ? null : undefined),
  groupId: typed('groupId'),
  phoneNumberId: typed('phoneNumberId'),
  wabaId: typed('wabaId'),
  appSecret: typed('appSecret'),
});

export function ChannelsSection({ settings, shop, isOwner }: SectionProps): ReactNode {
  return (
    <EachConnection settings={settings}>
      {(connection, card) => {
        const { name, state, options, accounts } = connection;
        if (name === 'model') return null;
        const props = { name, connection };
        const lacksAddress = name === 'whatsapp' && options !== undefined && !options.webhookUrl;
        return (
          <ConnectionCard
            {...{ connection, card, isOwner, fieldsOf }}
            key={name}
            cannotWork={lacksAddress}
            title={channelText(name).name}
            facts={<MessengerFacts {...props} timezone={shop.timezone} />}
            form={<MessengerForm {...props} card={card} />}
            footer={
              accounts && state !== 'off' && <PersonalAccounts accounts={accounts} card={card} />
            }
            pausedNotice={text.pausedNotice}
            disconnectQuestion={text.disconnectQuestion}
          >
            {lacksAddress && (
              <Notice tone={state === 'off' ? 'info' : 'warning'} title={text.needsAddress}>
                {text.needsAddressCure}
              </Notice>
            )}
          </ConnectionCard>
        );
      }}
    </EachConnection>
  );
}

interface Props {
  name: MessengerName;
  connection: Connection;
}

const linkTo = (href: string, label: string): ReactNode => (
  <Link key={href} href={href} target="_blank" rel="noreferrer">
    {label}
  </Link>
);

const withLinks = (step: string): ReactNode[] =>
  step
    .split(/(@\w+|(?:\w+\.){2}\w+)/)
    .map((part, index) =>
      index % 2 ? linkTo(`https://${part.replace('@', 't.me/')}`, part) : part,
    );

const REQUIRED = {
  isRequired: true,
  validationBehavior: 'native',
  errorMessage: text.required,
} as const;

function MessengerForm({ name, connection, card }: Props & { card: ConnectionRef }): ReactNode {
  const { state, locked, options = {} } = connection;
  const isNew = state === 'off';
  // The browser checks these, since the server takes no `wabaId` to mean "subscribed already".
  const required = isNew && name === 'whatsapp' ? REQUIRED : {};
  const secret = isNew ? required : { description: text.keepSecret };
  return (
    <>
      {isNew && (
        <ol className="connection__steps">
          {GUIDES[name].steps.map((step) => (
            <li key={step}>{withLinks(step)}</li>
          ))}
        </ol>
      )}
      <PlainField name="token" label={GUIDES[name].token} autoFocus={!isNew} {...secret} />
      {name === 'whatsapp' && (
        <>
          <PlainField name="appSecret" label={text.appSecret} {...secret} />
          <PlainField
            name="phoneNumberId"
            label={text.phoneNumberId}
            defaultValue={options.phoneNumberId}
            {...required}
            inputMode="numeric"
          />
          <PlainField
            name="wabaId"
            label={text.wabaId}
            defaultValue={options.wabaId}
            inputMode="numeric"
            {...required}
          />
        </>
      )}
      <MoreFields card={card}>
        {name === 'max' && (
          <TextArea
            name="certificate"
            width="100%"
            label={text.certificate}
            description={text.certificateHint}
          />
        )}
        {options.hasCertificate && (
          <Checkbox name="dropCertificate" value="yes">
            {text.dropCertificate}
          </Checkbox>
        )}
        {name === 'vk' && (
          <PlainField
            name="groupId"
            label={text.groupId}
            description={text.groupIdHint}
            inputMode="numeric"
          />
        )}
        {locked.includes('proxy') ? (
          <PlainField
            isDisabled
            label={text.proxy}
            value={options.proxy}
            description={settingsText.locked}
          />
        ) : (
          <>
            <PlainField
              name="proxy"
              label={options.proxy ? text.newProxy : text.proxy}
              description={text.proxyHint}
            />
            {options.proxy && (
              <Checkbox name="dropProxy" value="yes">
                {text.dropProxy(options.proxy)}
              </Checkbox>
            )}
          </>
        )}
      </MoreFields>
    </>
  );
}

function MessengerFacts({ name, connection, timezone }: Props & { timezone: string }): ReactNode {
  const { state, title, link, lastMessageAt, options = {} } = connection;
  const rows: [string, ReactNode][] = title ? [[GUIDES[name].account, title]] : [];
  rows.push(
    [text.link, link ? linkTo(link, link.replace('https://', '')) : text.noLink],
    [text.lastMessage, lastMessageAt ? timeText(lastMessageAt, timezone) : text.noMessages],
  );
  if (options.proxy) rows.push([text.proxy, options.proxy]);
  const forMeta = name === 'whatsapp' && options.webhookUrl;
  return (
    <>
      <div className="connection__facts">
        <div className="form">
          <Facts rows={rows} />
          {link && !lastMessageAt && state === 'connected' && name !== 'whatsapp' && (
            <p className="settings-card__hint">{text.tryIt}</p>
          )}
        </div>
        {link && <QrCode link={link} />}
      </div>
      {forMeta && (
        <>
          <p>{text.webhookSteps}</p>
          <PlainField isReadOnly label={text.webhookUrl} value={options.webhookUrl} />
          {options.verifyToken ? (
            <PlainField isReadOnly label={text.verifyToken} value={options.verifyToken} />
          ) : (
            <Facts rows={[[text.verifyToken, text.ownVerifyToken]]} />
          )}
        </>
      )}
    </>
  );
}

/** The white margin that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** Drawn in place, since the page's policy allows no `data:` image. Dark on white in either theme. */
function QrCode({ link }: { link: string }): ReactNode {
  const { side, path } = useMemo(() => {
    const { size, data } = createQr(link).modules;
    const squares = [...data].map((isDark, at) =>
      isDark ? `M${(at % size) + QUIET_ZONE} ${Math.floor(at / size) + QUIET_ZONE}h1v1h-1z` : '',
    );
    return { side: size + 2 * QUIET_ZONE, path: squares.join('') };
  }, [link]);
  return (
    <svg
      className="connection__qr"
      role="img"
      aria-label={text.qr(link)}
      viewBox={`0 0 ${side} ${side}`}
    >
      <path d={path} shapeRendering="crispEdges" />
    </svg>
  );
}
