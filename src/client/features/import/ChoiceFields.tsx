import { Checkbox } from '@adobe/react-spectrum/Checkbox';
import { Item, Picker } from '@adobe/react-spectrum/Picker';
import { Radio, RadioGroup } from '@adobe/react-spectrum/RadioGroup';
import { Text } from '@adobe/react-spectrum/Text';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { plural } from '../../model/plural';
import type { ImportSubject, ImportTable } from '../../model/ports/imports';
import type { Choice } from './choices';
import { missingTexts, reviewText as text, splitTexts, subjectTexts } from './import.text';
import type { ReviewRef } from './review.machine';

const NO_COLUMN = 'none';

interface Props {
  review: ReviewRef;
  subject: ImportSubject;
}

const change = (review: ReviewRef, choice: Choice): void =>
  review.send({ type: 'choice.change', choice });

/** How the file was understood: its sheets and columns, or where its text is cut. */
export function ChoiceFields({ review, subject }: Props): ReactNode {
  const { tables, split } = useSelector(review, ({ context }) => context.choices);
  return (
    <section aria-label={text.settings} className="import__choices">
      {split && (
        <Options
          label={text.split}
          options={splitTexts}
          value={split}
          onChange={(split) => change(review, { split })}
        />
      )}
      {tables.map((table) => (
        <div
          key={table.index}
          className="import__table"
          role="group"
          aria-label={table.title || text.untitledTable(table.index)}
        >
          {(tables.length > 1 || !table.isIncluded) && (
            <Inclusion {...{ review, subject, table }} />
          )}
          {table.isIncluded && <Columns {...{ review, subject, table }} />}
        </div>
      ))}
    </section>
  );
}

export function MissingChoices({ review }: Pick<Props, 'review'>): ReactNode {
  const { choices, preview } = useSelector(review, ({ context }) => context);
  if (!choices.missing || !preview.counts.missing) return null;
  return (
    <div className="import__missing">
      <Options
        label={text.missing(preview.counts.missing)}
        options={missingTexts}
        value={choices.missing}
        onChange={(missing) => change(review, { missing })}
      />
    </div>
  );
}

function Options<Value extends string>(props: {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}): ReactNode {
  const { options, onChange, ...group } = props;
  return (
    <RadioGroup {...group} isEmphasized onChange={(value) => onChange(value as Value)}>
      {Object.entries<string>(options).map(([value, label]) => (
        <Radio key={value} value={value}>
          {label}
        </Radio>
      ))}
    </RadioGroup>
  );
}

function Inclusion({ review, subject, table }: Props & { table: ImportTable }): ReactNode {
  const { index, title, isIncluded, count, note } = table;
  const facts = [count > 0 && plural(count, subjectTexts[subject].things), note].filter(Boolean);
  return (
    <Checkbox
      isEmphasized
      isSelected={isIncluded}
      isDisabled={table.columns.length === 0}
      onChange={(isIncluded) => change(review, { table: index, isIncluded })}
    >
      <strong>{title || text.untitledTable(index)}</strong>{' '}
      <span className="import__quiet">{facts.join(' · ')}</span>
    </Checkbox>
  );
}

function Columns({ review, subject, table }: Props & { table: ImportTable }): ReactNode {
  const fields = Object.entries(subjectTexts[subject].fields);
  const [needed, others] = [fields.slice(0, 2), fields.slice(2)];
  const items = table.columns.map(({ index, letter, title, samples }) => ({
    key: String(index),
    name: title ? `${title}${letter && ` (${letter})`}` : text.column(letter),
    samples: samples.join(' · '),
  }));
  const optional = [{ key: NO_COLUMN, name: text.noColumn, samples: '' }, ...items];

  const picker = ([field, label]: [string, string], offered: typeof items): ReactNode => (
    <Picker
      key={field}
      label={label}
      placeholder={text.noColumn}
      width="100%"
      items={offered}
      selectedKey={String(table.fields[field] ?? NO_COLUMN)}
      onSelectionChange={(key) =>
        change(review, {
          table: table.index,
          field,
          column: key === NO_COLUMN ? null : Number(key),
        })
      }
    >
      {({ name, samples }) => (
        <Item textValue={name}>
          <Text>{name}</Text>
          {samples && <Text slot="description">{samples}</Text>}
        </Item>
      )}
    </Picker>
  );
  const used = others.filter(([field]) => table.fields[field] != null).map(([, label]) => label);
  return (
    <>
      <div className="import__columns">{needed.map((field) => picker(field, items))}</div>
      <details>
        <summary>{text.otherColumns(used)}</summary>
        <div className="import__columns">{others.map((field) => picker(field, optional))}</div>
      </details>
    </>
  );
}
