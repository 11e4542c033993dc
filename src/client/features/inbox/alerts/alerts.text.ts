export const alertsText = {
  title: 'Оповещения',
  waits: (name: string): string => `${name}: ждёт ответа`,
  moreWait: (count: number): string => `Ждут ответа: ещё ${count}`,
};
