import type { HandoffReason } from '../../../contract/handoff';

/** What the customer is told at a hand-off. It promises a person, and neither time nor outcome. */
export const HANDOFF_NOTICES: Record<HandoffReason, string> = {
  unknown: 'На этот вопрос лучше ответит наш сотрудник. Он напишет вам здесь.',
  complaint: 'Нам очень жаль. Передаю ваше сообщение сотруднику: он разберётся и ответит здесь.',
  order: 'С заказом поможет наш сотрудник. Он ответит вам здесь.',
  person: 'Конечно, зову сотрудника. Он ответит вам здесь.',
  attachment: 'Передаю ваше вложение сотруднику. Он посмотрит и ответит здесь.',
};
