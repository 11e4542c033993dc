export const photosText = {
  close: 'Закрыть',
  open: 'Открыть фото',
  album: (count: number): string => `Альбом: ${count} фото`,
  replaced: 'Было до изменения',
  viewer: 'Фото',
  download: 'Скачать',
  downloading: 'Загружается...',
  map: 'Открыть на карте',
};
