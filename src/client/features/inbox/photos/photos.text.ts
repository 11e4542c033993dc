export const photosText = {
  uploading: 'Загружаем фото',
  sendsWhenReady: 'Загружаем фото и сразу отправим',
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
};
