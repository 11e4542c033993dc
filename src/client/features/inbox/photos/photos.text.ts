export const photosText = {
  uploading: 'Загружаем фото',
  attached: 'Фото прикреплено. Можно добавить подпись.',
  preview: 'Прикреплённое фото',
  remove: 'Удалить фото',
  refused: 'Фото не прикреплено.',
  close: 'Закрыть',
  open: 'Открыть фото',
  viewer: 'Фото',
  download: 'Скачать',
  downloading: 'Загружается...',
  map: 'Открыть на карте',
  size: (bytes: number): string =>
    bytes < 1024 ** 2
      ? `${Math.ceil(bytes / 1024)} кБ`
      : `${(bytes / 1024 ** 2).toLocaleString('ru', { maximumFractionDigits: 1 })} МБ`,
};
