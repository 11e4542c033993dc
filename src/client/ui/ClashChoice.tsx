import { Radio, RadioGroup } from '@adobe/react-spectrum/RadioGroup';
import type { ReactNode } from 'react';
import { isSame, type Clash } from '../model/editor.machine';
import './clash-choice.css';

const text = { theirs: 'Уже сохранено', mine: 'Ваша версия', empty: '(пусто)' };
const SIDES = ['theirs', 'mine'] as const;

/** What each field of a form is called, and how its value reads unless it is a plain text. */
export type Wording<Fields> = {
  [Name in keyof Fields]: { label: string; show?(value: Fields[Name]): string };
};

interface Props<Fields> {
  clash: Clash<Fields>;
  wording: Wording<Fields>[keyof Fields];
  /** What the draft holds now. After a merge by hand it is neither version. */
  value: Fields[keyof Fields];
  onChoose(value: Fields[keyof Fields]): void;
}

export function ClashChoice<Fields>({ clash, wording, value, onChoose }: Props<Fields>): ReactNode {
  const { label, show = String } = wording;
  return (
    <RadioGroup
      label={label}
      isEmphasized
      UNSAFE_className="clash"
      value={SIDES.find((side) => isSame(clash[side], value)) ?? null}
      onChange={(side) => onChoose(side === 'mine' ? clash.mine : clash.theirs)}
    >
      {SIDES.map((side) => (
        <Radio key={side} value={side} UNSAFE_className="clash__side">
          <strong>{text[side]}</strong>{' '}
          <span className="clash__value">{show(clash[side]) || text.empty}</span>
        </Radio>
      ))}
    </RadioGroup>
  );
}
