import { createHmac } from 'node:crypto';
import { z } from 'zod';
import type { MessengerSettings, Profile } from '../messenger';
import { refusedAs } from '../setup-refusals';
import { createTransport } from '../transport/transport';
import { createCaller, createWhatsApp } from './whatsapp';

const NO_NUMBER =
  'WhatsApp не нашёл такой номер. Нужен не сам телефон, а его идентификатор (Phone number ID), и токен должен иметь к нему доступ.';
const WRONG_SECRET =
  'Секрет приложения не подходит. Скопируйте App secret из настроек того приложения, для которого создан токен.';
const NO_SUBSCRIPTION =
  'WhatsApp не разрешает получать сообщения. Проверьте идентификатор аккаунта и что у токена есть право whatsapp_business_management.';

/** Checks the token, the number and the app's secret, and subscribes the app to the account. */
export async function setUpWhatsApp(
  settings: NonNullable<MessengerSettings['whatsapp']>,
  wabaId: string | undefined,
  signal: AbortSignal,
): Promise<Profile | undefined> {
  const { token, appSecret, phoneNumberId } = settings;
  const { profile } = await createWhatsApp(settings)
    .check(signal)
    .catch(refusedAs('field', NO_NUMBER));

  const call = createCaller(settings, createTransport(settings));
  // Meta checks a proof whenever one is given. A wrong secret would otherwise show only in webhooks.
  const proof = createHmac('sha256', appSecret).update(token).digest('hex');
  await call(`${phoneNumberId}?appsecret_proof=${proof}`, z.unknown(), signal).catch(
    refusedAs('field', WRONG_SECRET),
  );
  if (wabaId) {
    await call(`${wabaId}/subscribed_apps`, z.unknown(), signal, {}).catch(
      refusedAs('rights', NO_SUBSCRIPTION),
    );
  }
  return profile;
}
