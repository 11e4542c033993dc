import type { Toast } from '../../../model/ports/browser';

export const customerText = {
  edit: 'Редактировать карточку клиента',
  title: 'Карточка клиента',
  name: 'Имя клиента',
  phone: 'Телефон',
  phoneInvalid: 'В номере должно быть не меньше пяти цифр.',
  tags: 'Теги',
  tagsHint: 'Через запятую',
  note: 'Заметка',
  noteHint: 'Её видят только операторы. Клиенту она не отправляется.',
  noteLabel: 'Заметка для своих:',
  erase: 'Удалить чат и данные клиента',
  eraseTitle: 'Удалить чат навсегда?',
  eraseQuestion: (name: string): string =>
    `Чат «${name}» исчезнет у всех операторов вместе с перепиской, тегами и заметкой. Это действие нельзя отменить.`,
};

export const erasedToast: Toast = {
  tone: 'positive',
  title: 'Чат удалён',
  text: 'Данные клиента стёрты.',
};
