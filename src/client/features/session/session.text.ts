import type { Failure } from '../../model/failure';
import { explainFailure } from '../../model/failure.text';
import type { Toast } from '../../model/ports/browser';

export const sessionText = {
  title: 'Вход в Прилавок',
  hint: 'Имя и пароль выдаёт владелец магазина.',
  expired: 'Сеанс закончился. Войдите снова: черновики сохранены.',
  name: 'Имя',
  password: 'Пароль',
  signIn: 'Войти',
  signOut: 'Выйти',
  signedInAs: (name: string): string => `Вы вошли как ${name}`,
};

export const signOutFailedToast = (failure: Failure): Toast => ({
  tone: 'negative',
  title: 'Не удалось выйти',
  text: explainFailure(failure),
});
