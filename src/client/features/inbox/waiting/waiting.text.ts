const MINUTE_MS = 60_000;

export const waitingText = {
  waits: 'Ждёт',
  customerWaits: 'Клиент ждёт ответа.',
  dismiss: 'Отвечать не нужно',
  duration(ms: number): string {
    const minutes = Math.floor(Math.max(ms, 0) / MINUTE_MS);
    if (minutes < 1) return `${Math.floor(Math.max(ms, 0) / 1000)} с`;
    if (minutes < 60) return `${minutes} мин`;
    const hours = Math.floor(minutes / 60);
    return hours < 24
      ? `${hours} ч ${minutes % 60} мин`
      : `${Math.floor(hours / 24)} дн ${hours % 24} ч`;
  },
};
