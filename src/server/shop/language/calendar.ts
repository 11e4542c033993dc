// The months and weekdays as people write them, as patterns over folded text.

/** January first, in the form that follows a day's number. */
export const MONTHS =
  'янв(?:аря)? фев(?:раля)? мар(?:та|т)? апр(?:еля)? мая июня июля авг(?:уста)? сен(?:тября|т)? окт(?:ября)? ноя(?:бря|б)? дек(?:абря)?'.split(
    ' ',
  );

/** Monday first. */
export const WEEKDAYS =
  'понедельник[а-я]*|пн вторник[а-я]*|вт сред(?:[аыуе]|ам)|ср четверг[а-я]*|чт пятниц[а-я]+|пт суббот[а-я]+|сб воскресень[а-я]+|вс'.split(
    ' ',
  );
