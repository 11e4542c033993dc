const MAYBE_SENT = 'Сообщение могло дойти: при повторе клиент может получить его дважды.';

/** Why a reply is `failed` or `unknown`. */
export const reasons = {
  windowClosed: (windowMs: number): string =>
    `С последнего сообщения клиента прошло больше ${Math.round(windowMs / 3_600_000)} ч. Мессенджер разрешит ответить, когда клиент напишет снова.`,
  expired: (lastReason: string | null): string =>
    `Не удалось отправить за сутки. ${lastReason ?? ''}`.trim(),
  refused: 'Мессенджер не смог доставить сообщение.',
  disconnected: 'Мессенджер отключён. Подключите его снова в «Настройках» и повторите отправку.',
  noFile: 'Не удалось подготовить файл к отправке.',
  partly: (reason: string): string =>
    `${reason} Часть сообщения уже ушла, и «Повторить» отправит только остальное.`,
  unconfirmed: `Мессенджер не подтвердил отправку. ${MAYBE_SENT}`,
  interrupted: `Сервер остановился во время отправки. ${MAYBE_SENT}`,
  restored: `Данные восстановлены из резервной копии. ${MAYBE_SENT}`,
};

/** Why a file is not taken for a reply. */
export const fileRefusals = {
  format: (formats: readonly string[]): string =>
    `Этот мессенджер принимает только документы ${formats.join(', ').toUpperCase()}. Сохраните файл как PDF.`,
  tooNarrow: (ratio: number): string =>
    `Этот мессенджер не принимает фото, у которого одна сторона длиннее другой больше чем в ${ratio} раз. Обрежьте его или сохраните как PDF.`,
};
