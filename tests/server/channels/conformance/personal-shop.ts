import type { PersonalAccountPatch } from '../../../../src/contract/connection-requests';
import type { WireConnection } from '../../../../src/contract/connections';
import type { Content, FakeCustomer, Manner } from '../../../support/messengers/fake-messenger';
import type { FakeTelegram } from '../../../support/messengers/fake-telegram';
import { aConnectedShop } from './connected-shop';
import { telegram } from './fakes';
import { eventually } from './operator';

export const anna: FakeCustomer = { id: 90, name: 'Анна Цветкова' };

/** A shop whose owner has attached the bot to her account, and then decided this in Settings. */
export async function aPersonalShop(decision?: PersonalAccountPatch, env?: Record<string, string>) {
  const shop = await aConnectedShop(telegram, env);
  const fake = shop.fake as FakeTelegram;
  await eventually(() => expect(fake.allowedUpdates()).toContain('business_connection'));
  const account = fake.accountOf(anna, 'anna_flowers');
  account.attach();
  await shop.confirmed();

  const decide = (patch: PersonalAccountPatch, id = account.id) =>
    shop.operator.call(`/connections/telegram/accounts/${id}`, patch, 'PATCH');
  if (decision) await decide(decision);
  return {
    ...shop,
    fake,
    account,
    decide,
    async accounts() {
      await shop.confirmed();
      return (await shop.operator.call<WireConnection[]>('/connections'))[0]!.accounts!;
    },
    hears(customer: FakeCustomer, content: Content & Manner) {
      account.write(customer, content);
      return shop.chatOf(customer);
    },
  };
}
