const MAYBE_SENT = 'Сообщение могло дойти: при повторе клиент может получить его дважды.';

/** Why a reply is `failed` or `unknown`. */
export const reasons = {
  windowClosed: (windowMs: number): string =>
    `С последнего сообщения клиента прошло больше ${Math.round(windowMs / 3_600_000)} ч. Мессенджер разрешит ответить, когда клиент напишет снова.`,
  expired: (lastReason: string | null): string =>
    `Не удалось отправить за сутки. ${lastReason ?? ''}`.trim(),
  refused: 'Мессенджер не смог доставить сообщение.',
  disconnected: 'Мессенджер отключён. Подключите его снова в «Настройках» и повторите отправку.',
  noPhoto: 'Не удалось подготовить фото к отправке.',
  unconfirmed: `Мессенджер не подтвердил отправку. ${MAYBE_SENT}`,
  interrupted: `Сервер остановился во время отправки. ${MAYBE_SENT}`,
  restored: `Данные восстановлены из резервной копии. ${MAYBE_SENT}`,
};
