import type { HandoffReason } from '../../contract/handoff';

export const handoffReasonText: Record<HandoffReason, string> = {
  unknown: 'Нет ответа в Гиде',
  complaint: 'Жалоба',
  order: 'Заказ',
  person: 'Просит оператора',
  attachment: 'Вложение',
};
