import { defaultTheme, Provider } from '@adobe/react-spectrum';
import { fireEvent, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { createAlertsMachine } from '../../../../src/client/features/inbox/alerts/alerts.machine';
import { AlertsDialog } from '../../../../src/client/features/inbox/alerts/AlertsDialog';
import type { PushSettings } from '../../../../src/client/model/ports/push';
import { noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { somePushSettings } from '../../../support/client/fake-push';
import { start } from '../../../support/client/start';
import { meanwhile } from '../../../support/dom/render-app';

async function open(settings?: Partial<PushSettings> | null) {
  const fakes = fakePorts('extended');
  fakes.alerts.settings.desktop = true;
  const { actor, push, alerts } = start(createAlertsMachine, {}, fakes);
  actor.send({ type: 'dialog.open' });
  render(
    <Provider theme={defaultTheme} locale="ru-RU">
      <AlertsDialog alerts={actor} />
    </Provider>,
  );
  await waitFor(() => expect(push.read.open()).toHaveLength(1));
  await meanwhile(() => push.read.resolve(settings === null ? null : somePushSettings(settings)));
  return { push, alerts, user: userEvent.setup() };
}

const deviceSwitch = () => screen.queryByRole('switch', { name: /на этом устройстве/ });

test('turning push on replaces the page’s notifications, and a dead subscription turns it off', async () => {
  const { push, alerts, user } = await open();
  await user.click(deviceSwitch()!);
  await meanwhile(() => push.turnOn.resolve('denied'));
  expect(screen.getByText(/не разрешены/)).toBeVisible();
  expect(alerts.settings.desktop).toBe(true);

  await user.click(deviceSwitch()!);
  await meanwhile(() => push.turnOn.resolve(null));
  expect(deviceSwitch()).toBeChecked();
  expect(alerts.settings.desktop).toBe(false);
  expect(screen.getByRole('switch', { name: /на рабочем столе/ })).toBeDisabled();

  await user.click(screen.getByRole('button', { name: 'Отправить пробное' }));
  await meanwhile(() => push.sendTest.resolve({ outcome: 'gone', status: 410 }));
  expect(deviceSwitch()).not.toBeChecked();
  expect(screen.getByRole('alert')).toHaveTextContent('Включите push-уведомления заново');
});

test('push stays on if the server did not hear that it was turned off', async () => {
  const { push, user } = await open({ isOn: true });
  await user.click(deviceSwitch()!);
  await meanwhile(() => push.turnOff.reject(noReply()));

  expect(deviceSwitch()).toBeChecked();
  expect(screen.getByRole('alert')).toHaveTextContent('Нет связи с сервером');
});

test.each<[Partial<PushSettings> | null, RegExp]>([
  [null, /нужна учётная запись/],
  [{ obstacle: 'insecure' }, /https/],
  [{ obstacle: 'notInstalled' }, /Поделиться/],
  [{ obstacle: 'unsupported' }, /Обновите его/],
])('with %j it says what to do in place of the switch', async (settings, advice) => {
  await open(settings);

  expect(screen.getByText(advice)).toBeVisible();
  expect(deviceSwitch()).toBeNull();
});

test('choices are saved as they are made, but for half-typed hours, and none is lost', async () => {
  const { push, user } = await open({ isOwner: false });
  expect(screen.queryByText('Клиенту долго не отвечают')).toBeNull();
  await user.click(screen.getByRole('switch', { name: 'Тихие часы' }));
  const press = (part: RegExp, key: string) =>
    fireEvent.keyDown(screen.getByRole('spinbutton', { name: part }), { key });
  for (const part of [/час.*Конец/, /минут.*Конец/]) {
    press(part, 'Backspace');
    press(part, 'Backspace');
  }
  expect(screen.getByText(/Пока действуют прежние часы/)).toBeVisible();
  await user.click(screen.getByRole('checkbox', { name: 'Новый заказ' }));
  await meanwhile(() => push.change.all.at(-1)!.reject(noReply()));
  await user.click(screen.getByRole('button', { name: 'Повторить' }));
  press(/час.*Конец/, 'End');
  press(/минут.*Конец/, 'End');

  expect(push.change.args().flat()).toEqual([
    { quietHours: { from: '22:00', to: '08:00' } },
    {},
    { order: false },
    { order: false },
    { order: false, quietHours: { from: '22:00', to: '23:59' } },
  ]);
});
