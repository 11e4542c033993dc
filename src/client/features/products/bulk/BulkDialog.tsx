import { Checkbox } from '@adobe/react-spectrum/Checkbox';
import { Radio, RadioGroup } from '@adobe/react-spectrum/RadioGroup';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { BulkPreview, Product } from '../../../model/ports/products';
import { Chip } from '../../../ui/Chip';
import { FormDialog } from '../../../ui/FormDialog';
import { FailureNotice, Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { priceText } from '../../../model/price';
import { productsText } from '../products.text';
import type { BulkAction, Repricing } from './bulk-form';
import type { BulkRef } from './bulk.machine';
import { ACTIONS, bulkText as text, WAYS } from './bulk.text';
import './bulk.css';

export function BulkDialog({ bulk }: { bulk: BulkRef }): ReactNode {
  const snapshot = useSelector(bulk, (snapshot) => snapshot);
  const { action, preview, failure, wasOutdated } = snapshot.context;
  const isApplying = !snapshot.matches('choosing');
  const isFailed = snapshot.matches({ choosing: 'failed' });
  const retry = (
    <TextButton onPress={() => bulk.send({ type: 'bulk.retry' })}>{productsText.retry}</TextButton>
  );

  let outcome: ReactNode = <p>{text.counting}</p>;
  if (snapshot.matches({ choosing: 'incomplete' })) outcome = <p>{text.noAmount}</p>;
  else if (isFailed) outcome = null;
  else if (preview && (isApplying || snapshot.matches({ choosing: 'previewed' }))) {
    outcome = <Preview action={action} preview={preview} />;
  }

  return (
    <FormDialog
      isAlert={action === 'delete'}
      title={ACTIONS[action].title}
      action={{
        label: ACTIONS[action].apply,
        isPending: isApplying,
        isDisabled: !snapshot.can({ type: 'bulk.apply' }),
        onPress: () => bulk.send({ type: 'bulk.apply' }),
      }}
      cancel={{ onPress: () => bulk.send({ type: 'bulk.cancel' }) }}
    >
      {action === 'price' && <RepricingFields bulk={bulk} />}
      {wasOutdated && <Notice tone="warning">{text.outdated}</Notice>}
      <FailureNotice
        title={isFailed ? text.previewFailed : text.applyFailed}
        failure={failure}
        actions={isFailed && retry}
      />
      <div className="bulk-preview" aria-live="polite">
        {outcome}
      </div>
    </FormDialog>
  );
}

function RepricingFields({ bulk }: { bulk: BulkRef }): ReactNode {
  const { way, amount, isPercent, isRounded } = useSelector(
    bulk,
    ({ context }) => context.repricing,
  );
  const isIncomplete = useSelector(bulk, (snapshot) =>
    snapshot.matches({ choosing: 'incomplete' }),
  );
  const choose = (choice: Partial<Repricing>): void => bulk.send({ type: 'choice.change', choice });
  const byPercent = isPercent && way !== 'set';

  return (
    <>
      <RadioGroup
        aria-label={text.way}
        orientation="horizontal"
        isEmphasized
        value={way}
        onChange={(way) => choose({ way: way as Repricing['way'] })}
      >
        {Object.entries(WAYS).map(([way, label]) => (
          <Radio key={way} value={way}>
            {label}
          </Radio>
        ))}
      </RadioGroup>
      <div className="bulk-amount">
        <TextField
          autoFocus
          label={way === 'set' ? text.newPrice : text.amount}
          inputMode="decimal"
          maxLength={20}
          value={amount}
          onChange={(amount) => bulk.send({ type: 'amount.change', amount })}
          validationState={isIncomplete && amount !== '' ? 'invalid' : undefined}
          errorMessage={byPercent ? text.badPercent : text.badSum}
        />
        {way !== 'set' && (
          <RadioGroup
            label={text.measure}
            orientation="horizontal"
            isEmphasized
            value={isPercent ? 'percent' : 'roubles'}
            onChange={(measure) => choose({ isPercent: measure === 'percent' })}
          >
            <Radio value="percent">{text.percent}</Radio>
            <Radio value="roubles">{text.roubles}</Radio>
          </RadioGroup>
        )}
      </div>
      {byPercent && (
        <Checkbox
          isEmphasized
          isSelected={isRounded}
          onChange={(isRounded) => choose({ isRounded })}
        >
          {text.rounded}
        </Checkbox>
      )}
    </>
  );
}

const stockText = ({ inStock }: Product): string => (inStock ? text.inStock : text.outOfStock);

function Preview({ action, preview }: { action: BulkAction; preview: BulkPreview }): ReactNode {
  const { selected, changed, skipped, examples } = preview;
  const isDeletion = action === 'delete';
  const show = isDeletion || action === 'price' ? priceText : stockText;
  return (
    <>
      <p>
        <strong>
          {isDeletion ? text.willDelete(changed) : text.willChange(changed, selected)}
        </strong>{' '}
        {skipped > 0 && text.skipped(skipped)}
      </p>
      {changed > 0 && (
        <table>
          <thead className={isDeletion ? 'visually-hidden' : undefined}>
            <tr>
              <th scope="col">{text.product}</th>
              <th scope="col">{text.before}</th>
              {!isDeletion && <th scope="col">{text.after}</th>}
            </tr>
          </thead>
          <tbody>
            {examples.map(({ before, after }) => (
              <tr key={before.id}>
                <td>
                  {before.name} {before.isSample && <Chip>{productsText.sample}</Chip>}
                </td>
                <td>{show(before)}</td>
                {after && (
                  <td>
                    <strong>{show(after)}</strong>
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {changed > examples.length && <p>{text.andMore(changed - examples.length)}</p>}
    </>
  );
}
