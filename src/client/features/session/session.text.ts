export const sessionText = {
  title: 'Вход в Прилавок',
  hint: 'Имя и пароль выдаёт владелец магазина.',
  expired: 'Сеанс закончился. Войдите снова: черновики сохранены.',
  name: 'Имя',
  password: 'Пароль',
  signIn: 'Войти',
  forgot: 'Забыли пароль?',
  askOwner: 'Новый задаст владелец в «Настройках», в разделе «Сотрудники».',
  onlyOwner:
    'Если пароль забыл единственный владелец, со страницы его не вернуть. Откройте терминал в папке Прилавка и выполните:',
  resetCommand: 'npx prilavok operator password ИМЯ',
  onServer: 'На арендованном сервере — то же, но без «npx».',
  signOut: 'Выйти',
  signOutFailed: 'Не удалось выйти',
  signedInAs: (name: string): string => `Вы вошли как ${name}`,
};
