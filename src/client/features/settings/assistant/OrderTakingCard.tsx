import { Switch } from '@adobe/react-spectrum/Switch';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { PATHS } from '../../../model/route';
import { FailureNotice } from '../../../ui/Notice';
import { Card } from '../Card';
import type { SectionProps } from '../section';

const text = {
  title: 'Приём заказов',
  label: 'Ассистент принимает заказы',
  on: 'Он уточнит товар, время, адрес и телефон, назовёт сумму и запишет заказ как новый. Подтверждаете заказ вы.',
  off: 'Он называет цены, а когда клиент хочет заказать, зовёт сотрудника.',
  needsCatalogue: 'Для приёма заказов нужен каталог: если он пуст, ассистент зовёт сотрудника.',
  catalogue: 'Открыть товары',
  failed: 'Не удалось переключить.',
};

export function OrderTakingCard({ settings, shop, isOwner }: SectionProps): ReactNode {
  const actor = useSelector(settings, ({ context }) => context.orderTaking);
  const isSaving = useSelector(actor, (snapshot) => snapshot.matches('saving'));
  const failure = useSelector(actor, ({ context }) => context.failure);
  const isOn = shop.takesOrders !== isSaving;
  return (
    <Card title={text.title}>
      <Switch
        isEmphasized
        alignSelf="start"
        isDisabled={!isOwner}
        isSelected={isOn}
        onChange={(takesOrders) => actor.send({ type: 'switch.set', takesOrders })}
      >
        {text.label}
      </Switch>
      <p>{isOn ? text.on : text.off}</p>
      <p className="settings-card__hint">
        {text.needsCatalogue}{' '}
        <Link href={PATHS.products} className="text-button">
          {text.catalogue}
        </Link>
      </p>
      <FailureNotice title={text.failed} failure={failure} />
    </Card>
  );
}
