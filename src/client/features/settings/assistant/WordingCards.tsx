import { ActionButton, TextArea, TextField } from '@adobe/react-spectrum';
import Delete from '@spectrum-icons/workflow/Delete';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import {
  byPhrase,
  MAX_PHRASE_LENGTH,
  MAX_SYNONYM_LENGTH,
  MAX_SYNONYMS,
  STOCK_PHRASES,
  type PhraseName,
} from '../../../../contract/phrases';
import type { Synonym } from '../../../../contract/shop-settings';
import type { Draft } from '../../../ui/Editor';
import { IconButton } from '../../../ui/IconButton';
import { Facts, FormCard } from '../Card';
import type { SectionProps } from '../section';
import { NO_SYNONYM } from './wording-forms';
import { PHRASE_LABELS, wordingText as text } from './wording.text';

const PHRASES = Object.keys(STOCK_PHRASES) as PhraseName[];

export function WordingCards({ settings, shop, isOwner }: SectionProps): ReactNode {
  const forms = useSelector(settings, ({ context }) => context.forms);
  const card = { shop, canEdit: isOwner };
  const { phrases, synonyms } = shop;
  return (
    <>
      <FormCard
        {...card}
        form={forms.synonyms}
        title={text.synonyms}
        hint={text.synonymsHint}
        wording={{
          pairs: { label: text.synonyms, show: (pairs) => pairs.map(text.pair).join('\n') },
        }}
        summary={
          synonyms.length > 0 ? (
            <Facts rows={synonyms.map(({ word, meaning }) => [word, meaning])} />
          ) : (
            <p>{text.noSynonyms}</p>
          )
        }
      >
        {(draft) => <SynonymFields {...draft} />}
      </FormCard>

      <FormCard
        {...card}
        form={forms.phrases}
        title={text.phrases}
        hint={text.phrasesHint}
        wording={byPhrase((name) => ({ label: PHRASE_LABELS[name] }))}
        summary={
          <Facts
            rows={PHRASES.map((name) => [
              PHRASE_LABELS[name],
              phrases[name] ?? STOCK_PHRASES[name],
            ])}
          />
        }
      >
        {({ bind }) => (
          <>
            <p className="settings-card__hint">{text.emptyPhrase}</p>
            {PHRASES.map((name) => (
              <TextArea
                key={name}
                label={PHRASE_LABELS[name]}
                description={name === 'closed' ? text.closedHint : undefined}
                maxLength={MAX_PHRASE_LENGTH}
                {...bind(name)}
              />
            ))}
          </>
        )}
      </FormCard>
    </>
  );
}

function SynonymFields({ fields: { pairs }, change }: Draft<{ pairs: Synonym[] }>): ReactNode {
  return (
    <>
      {pairs.map((pair, index) => (
        <div key={index} className="settings-row">
          {(['word', 'meaning'] as const).map((side) => (
            <TextField
              key={side}
              width="100%"
              autoFocus={side === 'word' && pair === NO_SYNONYM}
              {...(index === 0 ? { label: text[side] } : { 'aria-label': text[side] })}
              maxLength={MAX_SYNONYM_LENGTH}
              value={pair[side]}
              onChange={(value) => change({ pairs: pairs.with(index, { ...pair, [side]: value }) })}
            />
          ))}
          <IconButton
            label={text.remove(pair.word)}
            onPress={() => change({ pairs: pairs.toSpliced(index, 1) })}
          >
            <Delete />
          </IconButton>
        </div>
      ))}
      <ActionButton
        alignSelf="start"
        isDisabled={pairs.length >= MAX_SYNONYMS}
        onPress={() => change({ pairs: [...pairs, NO_SYNONYM] })}
      >
        {text.add}
      </ActionButton>
    </>
  );
}
