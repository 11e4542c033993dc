export const sessionText = {
  title: 'Вход в Прилавок',
  hint: 'Имя и пароль выдаёт владелец магазина.',
  expired: 'Сеанс закончился. Войдите снова: черновики сохранены.',
  name: 'Имя',
  password: 'Пароль',
  signIn: 'Войти',
  signOut: 'Выйти',
  signOutFailed: 'Не удалось выйти',
  signedInAs: (name: string): string => `Вы вошли как ${name}`,
};
