import { Item, Picker, Radio, RadioGroup, TextField } from '@adobe/react-spectrum';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { roubles } from '../../../../contract/money';
import { MAX_NAME_LENGTH } from '../../../../contract/limits';
import { byWeekday } from '../../../../contract/shop-settings';
import { Facts, FormCard } from '../Card';
import type { SectionProps } from '../section';
import { settingsText } from '../settings.text';
import { SpecialDaysFields, WeekFields } from './HoursFields';
import { sumOf } from './shop-forms';
import {
  DAY_NAMES,
  hoursText,
  shopText as text,
  specialDayRow,
  weekRows,
  ZONES,
  zoneText,
} from './shop.text';

/** Beside the usual ones, the shop's present zone and this browser's. */
const zonesWith = (present: string): string[] => [
  ...new Set([...Object.keys(ZONES), present, Intl.DateTimeFormat().resolvedOptions().timeZone]),
];

const sumProps = (typed: string) => ({
  inputMode: 'decimal' as const,
  errorMessage: text.wrongSum,
  validationState: typed.trim() !== '' && sumOf(typed) === null ? ('invalid' as const) : undefined,
});

export function ShopSection({ settings, shop, isOwner }: SectionProps): ReactNode {
  const forms = useSelector(settings, ({ context }) => context.forms);
  const card = { shop, canEdit: isOwner };
  const { name, timezone, hours, specialDays, delivery } = shop;
  const isZoneLocked = shop.locked.includes('timezone');

  const deliveryRows: [string, string][] = delivery
    ? [[text.priceShown, roubles(delivery.price)]]
    : [];
  if (delivery?.freeFrom !== undefined) {
    deliveryRows.push([text.freeFromShown, text.fromSum(roubles(delivery.freeFrom))]);
  }

  return (
    <>
      <FormCard
        {...card}
        form={forms.name}
        title={text.about}
        wording={{ name: { label: text.name }, timezone: { label: text.timezone, show: zoneText } }}
        summary={
          <Facts
            rows={[
              [text.name, name || text.notSet],
              [
                text.timezone,
                zoneText(timezone) + (isZoneLocked ? `. ${settingsText.locked}` : ''),
              ],
            ]}
          />
        }
      >
        {({ bind, fields, change }) => (
          <>
            <TextField
              autoFocus
              label={text.name}
              description={text.nameHint}
              maxLength={MAX_NAME_LENGTH}
              {...bind('name')}
            />
            <Picker
              label={text.timezone}
              width="100%"
              isDisabled={isZoneLocked}
              description={isZoneLocked ? settingsText.locked : undefined}
              selectedKey={fields.timezone}
              onSelectionChange={(zone) => change({ timezone: String(zone) })}
            >
              {zonesWith(timezone).map((zone) => (
                <Item key={zone}>{zoneText(zone)}</Item>
              ))}
            </Picker>
          </>
        )}
      </FormCard>

      <FormCard
        {...card}
        form={forms.hours}
        title={text.hours}
        hint={text.hoursHint}
        wording={byWeekday((day) => ({ label: DAY_NAMES[day], show: hoursText }))}
        summary={hours ? <Facts rows={weekRows(hours)} /> : <p>{text.noHours}</p>}
      >
        {(draft) => <WeekFields {...draft} />}
      </FormCard>

      <FormCard
        {...card}
        form={forms.specialDays}
        title={text.specialDays}
        hint={text.specialDaysHint}
        wording={{
          days: {
            label: text.specialDays,
            show: (days) => days.map((day) => specialDayRow(day).join(': ')).join('\n'),
          },
        }}
        summary={
          specialDays.length > 0 ? (
            <Facts rows={specialDays.map(specialDayRow)} />
          ) : (
            <p>{text.noSpecialDays}</p>
          )
        }
      >
        {(draft) => <SpecialDaysFields {...draft} />}
      </FormCard>

      <FormCard
        {...card}
        form={forms.delivery}
        title={text.delivery}
        wording={{
          isFixed: {
            label: text.delivery,
            show: (isFixed) => (isFixed ? text.fixed : text.byPerson),
          },
          price: { label: text.price },
          freeFrom: { label: text.freeFrom },
        }}
        summary={delivery ? <Facts rows={deliveryRows} /> : <p>{text.byPerson}.</p>}
      >
        {({ bind, fields, change }) => (
          <>
            <RadioGroup
              isEmphasized
              aria-label={text.delivery}
              value={fields.isFixed ? 'fixed' : 'byPerson'}
              onChange={(value) => change({ isFixed: value === 'fixed' })}
            >
              <Radio value="byPerson">{text.byPerson}</Radio>
              <Radio value="fixed">{text.fixed}</Radio>
            </RadioGroup>
            {fields.isFixed && (
              <div className="settings-pair">
                <TextField label={text.price} {...bind('price')} {...sumProps(fields.price)} />
                <TextField
                  label={text.freeFrom}
                  description={text.optional}
                  {...bind('freeFrom')}
                  {...sumProps(fields.freeFrom)}
                />
              </div>
            )}
          </>
        )}
      </FormCard>
    </>
  );
}
