import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { SearchField } from '@adobe/react-spectrum/SearchField';
import { Text } from '@adobe/react-spectrum/Text';
import { TextField } from '@adobe/react-spectrum/TextField';
import Add from '@spectrum-icons/workflow/Add';
import Delete from '@spectrum-icons/workflow/Delete';
import { useSelector } from '@xstate/react';
import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { MAX_PRODUCT_NAME_LENGTH, MAX_QUERY_LENGTH } from '../../../../contract/limits';
import { MAX_ORDER_ITEMS } from '../../../../contract/order-rules';
import { lineSum } from '../../../../contract/order-sums';
import { roubles } from '../../../../contract/money';
import { priceText } from '../../../model/price';
import { Chip } from '../../../ui/Chip';
import { IconButton } from '../../../ui/IconButton';
import { formText as text, orderText } from '../orders.text';
import { itemOf, readMoney, readQuantity, type Line } from './order-draft';
import type { PickerRef } from './picker.machine';

interface Props {
  lines: Line[];
  picker: PickerRef;
  /** From the conversation. Lines that come so leave the focus where the operator is typing. */
  isFilled: boolean;
  onChange(lines: Line[]): void;
}

export const faultProps = (isWrong: boolean, errorMessage: string) => ({
  validationState: isWrong ? ('invalid' as const) : undefined,
  errorMessage,
});

/** The button that added or removed a line is gone, so focus goes to what is to be typed next. */
function useFocusAfterChange(count: number, isFilled: boolean): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  const before = useRef({ count, isFilled });
  useEffect(() => {
    const was = before.current;
    before.current = { count, isFilled };
    if (isFilled !== was.isFilled) return;
    const inputs = (selector: string) => [
      ...box.current!.querySelectorAll<HTMLInputElement>(selector),
    ];
    if (count > was.count) {
      const added = inputs('.order-line:last-of-type input');
      const next = added.find(({ value }) => value === '') ?? added.at(-2);
      next?.focus();
      next?.select();
    } else if (count < was.count) inputs('[type=search]')[0]?.focus();
  }, [count, isFilled]);
  return box;
}

export function Lines({ lines, picker, isFilled, onChange }: Props): ReactNode {
  const box = useFocusAfterChange(lines.length, isFilled);
  return (
    <div className="order-lines" ref={box}>
      <div>
        {lines.map((line, index) => (
          <LineFields
            key={index}
            line={line}
            number={index + 1}
            onChange={(some) => onChange(lines.with(index, { ...line, ...some }))}
            onRemove={() => onChange(lines.toSpliced(index, 1))}
          />
        ))}
      </div>
      {lines.length < MAX_ORDER_ITEMS ? (
        <Picker picker={picker} isFirst={lines.length === 0} />
      ) : (
        <p className="order__quiet">{text.full}</p>
      )}
    </div>
  );
}

function LineFields(props: {
  line: Line;
  number: number;
  onChange(some: Partial<Line>): void;
  onRemove(): void;
}): ReactNode {
  const { line, number, onChange, onRemove } = props;
  const item = itemOf(line);
  const bind = (name: 'name' | 'quantity' | 'price') => ({
    value: line[name],
    onChange: (value: string) => onChange({ [name]: value }),
    width: '100%',
    minWidth: 0,
  });
  return (
    <div className="order-line" role="group" aria-label={text.line(number)}>
      <div className="order-line__name">
        {line.productId ? (
          <strong>{line.name}</strong>
        ) : (
          <TextField
            {...bind('name')}
            {...faultProps(line.name.trim() === '', text.noName)}
            label={text.lineName}
            maxLength={MAX_PRODUCT_NAME_LENGTH}
          />
        )}
        <IconButton label={text.removeLine(number)} onPress={onRemove}>
          <Delete />
        </IconButton>
      </div>
      <TextField
        {...bind('quantity')}
        {...faultProps(readQuantity(line.quantity) === null, text.badQuantity)}
        label={text.quantity(line.unit)}
        inputMode="decimal"
      />
      <TextField
        {...bind('price')}
        {...faultProps(readMoney(line.price) === null, line.price ? text.badSum : text.badPrice)}
        label={text.price}
        inputMode="decimal"
      />
      <p>{item && roubles(lineSum(item))}</p>
    </div>
  );
}

function Picker({ picker, isFirst }: { picker: PickerRef; isFirst: boolean }): ReactNode {
  const snapshot = useSelector(picker, (snapshot) => snapshot);
  const { query, found } = snapshot.context;
  const hint =
    (snapshot.matches('failed') && text.searchFailed) ||
    (snapshot.matches('searched') && found.length === 0 && text.notInCatalogue) ||
    (snapshot.matches('idle') && isFirst && text.noLines);
  return (
    <div className="order-picker">
      <SearchField
        label={text.search}
        placeholder={text.searchPlaceholder}
        autoFocus={isFirst}
        maxLength={MAX_QUERY_LENGTH}
        width="100%"
        value={query}
        onChange={(query) => picker.send({ type: 'query.change', query })}
        onSubmit={() => picker.send({ type: 'query.submit' })}
      />
      {found.length > 0 && (
        <ul>
          {found.map((product) => (
            <li key={product.id}>
              <button
                type="button"
                className="focusable"
                onClick={() => picker.send({ type: 'line.pick', product })}
              >
                <span>
                  {product.name} {product.isSample && <Chip tone="notice">{orderText.sample}</Chip>}
                  {!product.inStock && <Chip>{text.outOfStock}</Chip>}
                </span>
                <b>{priceText(product)}</b>
              </button>
            </li>
          ))}
        </ul>
      )}
      <p className="order__quiet" role="status">
        {hint}
      </p>
      <ActionButton isQuiet alignSelf="start" onPress={() => picker.send({ type: 'line.pick' })}>
        <Add />
        <Text>{text.freeLine}</Text>
      </ActionButton>
    </div>
  );
}
