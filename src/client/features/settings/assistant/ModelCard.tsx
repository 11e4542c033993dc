import { Button, Item, NumberField, Picker, Radio, RadioGroup } from '@adobe/react-spectrum';
import { useSelector } from '@xstate/react';
import { Fragment, type ReactNode } from 'react';
import {
  LLM_CONTEXT_TOKENS,
  LLM_TIMEOUT_MS,
  LLM_WORDINGS,
  type LlmProvider,
} from '../../../../contract/connections';
import type { Connection, ConnectionFields } from '../../../model/ports/connections';
import { Facts } from '../Card';
import type { ConnectionRef } from '../channels/connection.machine';
import {
  ConnectionCard,
  EachConnection,
  MoreFields,
  PlainField,
  type Typed,
} from '../channels/ConnectionCard';
import type { SectionProps } from '../section';
import { settingsText } from '../settings.text';
import { modelText as text, PRESETS } from './model.text';

/** Yandex names a model by its folder too, which its console shows apart. */
const IN_FOLDER = /^gpt:\/\/([^/]+)\/(.+)$/;

function fieldsOf(provider: LlmProvider, typed: Typed): ConnectionFields {
  const [folder, model = '', seconds, tokens] = ['folder', 'model', 'seconds', 'tokens'].map(typed);
  return {
    // The server then tells the dialect from the address.
    provider: provider === 'other' ? null : provider,
    baseUrl: typed('baseUrl') ?? '',
    model: folder && !IN_FOLDER.test(model) ? `gpt://${folder}/${model}` : model,
    apiKey: typed('apiKey'),
    wording: LLM_WORDINGS.find((one) => one === typed('wording')),
    timeoutMs: seconds ? Math.round(Number(seconds) * 1000) : undefined,
    contextTokens: tokens ? Number(tokens) : undefined,
  };
}

const providerOf = ({ state, options }: Connection): LlmProvider =>
  state === 'off' ? 'yandex' : (options?.provider ?? 'other');

export function ModelCard({ settings, isOwner }: SectionProps): ReactNode {
  return (
    <EachConnection settings={settings}>
      {(connection, card) =>
        connection.name === 'model' && <Model key="model" {...{ connection, card, isOwner }} />
      }
    </EachConnection>
  );
}

interface Props {
  connection: Connection;
  card: ConnectionRef;
}

function Model({ connection, card, isOwner }: Props & { isOwner: boolean }): ReactNode {
  const { check, provider: picked } = useSelector(card, ({ context }) => context);
  const isChecking = useSelector(card, (snapshot) => snapshot.matches({ request: 'checking' }));
  const provider = picked ?? providerOf(connection);
  const { baseUrl, wording } = connection.options ?? {};

  const rows: [string, ReactNode][] = [[text.model, connection.title]];
  if (baseUrl) rows.push([text.baseUrl, baseUrl]);
  if (wording) rows.push([text.wording, text.wordings[wording]]);
  const facts = (
    <>
      <Facts rows={rows} />
      {check && (
        <div className="connection__check form" role="status">
          <Facts
            rows={[
              [text.question, check.question],
              [text.answer, check.answer],
              [text.took, text.seconds(check.ms)],
            ]}
          />
          <p className="settings-card__hint">{text.checkHint}</p>
        </div>
      )}
    </>
  );
  const action = connection.state === 'connected' && (
    <Button
      variant="accent"
      isPending={isChecking}
      onPress={() => card.send({ type: 'model.check' })}
    >
      {text.check}
    </Button>
  );
  return (
    <ConnectionCard
      {...{ connection, card, isOwner, facts, action }}
      title={text.title}
      hint={text.hint}
      form={<ModelForm {...{ connection, card, provider }} />}
      fieldsOf={(typed) => fieldsOf(provider, typed)}
      pausedNotice={text.pausedNotice}
      disconnectQuestion={text.disconnectQuestion}
    />
  );
}

function ModelForm({ connection, card, provider }: Props & { provider: LlmProvider }): ReactNode {
  const { state, title, locked, options = {} } = connection;
  const isStored = state !== 'off' && provider === providerOf(connection);
  const { baseUrl, model } = isStored ? { ...options, model: title ?? '' } : PRESETS[provider];
  const [, folder, modelInFolder] = (provider === 'yandex' && IN_FOLDER.exec(model)) || [];
  const address = (
    <PlainField name="baseUrl" label={text.baseUrl} defaultValue={baseUrl} inputMode="url" />
  );
  const lock = (name: string) =>
    locked.includes(name) && { isDisabled: true, description: settingsText.locked };

  return (
    <>
      <Picker
        label={text.provider}
        width="100%"
        autoFocus={state !== 'off'}
        description={PRESETS[provider].hint}
        selectedKey={provider}
        onSelectionChange={(key) =>
          card.send({ type: 'provider.pick', provider: key as LlmProvider })
        }
      >
        {Object.entries(PRESETS).map(([key, preset]) => (
          <Item key={key}>{preset.title}</Item>
        ))}
      </Picker>
      {/* Another preset empties the fields, so that one service's key never goes to the next. */}
      <Fragment key={provider}>
        {provider === 'other' && address}
        {provider !== 'ollama' && (
          <PlainField
            name="apiKey"
            label={text.apiKey}
            description={isStored && options.hasKey ? text.keepKey : undefined}
          />
        )}

        {provider === 'yandex' && (
          <PlainField name="folder" label={text.folder} defaultValue={folder} />
        )}
        <PlainField name="model" label={text.model} defaultValue={modelInFolder ?? model} />

        <MoreFields card={card}>
          {provider !== 'other' && address}
          <RadioGroup
            isEmphasized
            name="wording"
            label={text.wording}
            description={text.wordingHint}
            defaultValue={options.wording ?? 'stored'}
            {...lock('wording')}
          >
            {LLM_WORDINGS.map((wording) => (
              <Radio key={wording} value={wording}>
                {text.wordings[wording]}
              </Radio>
            ))}
          </RadioGroup>
          <NumberField
            hideStepper
            name="seconds"
            width="size-3000"
            label={text.timeout}
            minValue={LLM_TIMEOUT_MS.min / 1000}
            maxValue={LLM_TIMEOUT_MS.max / 1000}
            defaultValue={(options.timeoutMs ?? LLM_TIMEOUT_MS.usual) / 1000}
            {...lock('timeoutMs')}
          />
          <NumberField
            hideStepper
            name="tokens"
            width="size-3000"
            label={text.context}
            description={text.contextHint}
            step={1}
            minValue={LLM_CONTEXT_TOKENS.min}
            maxValue={LLM_CONTEXT_TOKENS.max}
            defaultValue={options.contextTokens ?? LLM_CONTEXT_TOKENS.usual}
            {...lock('contextTokens')}
          />
        </MoreFields>
      </Fragment>
    </>
  );
}
