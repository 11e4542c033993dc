import { COURTESY } from './builtin.text';
import { phrases } from './phrases';

const GREETING =
  'здра[вс]*|здаров*|привет(ик|ики|ствую)?|прив|добр(ый|ое|ого|ой) (день|дня|вечер|вечера|утро|утра|ночи|времени( суток)?)|(день|вечер|утро) добр(ый|ое)|^добрый$|салют|хай|алло|ау|hi|hello';
const THANKS = 'спасиб*|пасиб*|спс|благодар(ю|им|ен|на|очка)|мерси|сенкс|thanks|thank you|thx';
const GOODBYE =
  'до (свидан*|встречи|связи)|досвидан*|всего (доброго|хорошего)|(хорошего|удачного) (вам )?(дня|вечера)|спокойной ночи|bye';
const ACKNOWLEDGEMENT =
  'ок|окей|оки|ok|okay|хорошо|ладно|понятн*|понял[аи]?|ясно|ясненько|ага|угу|отлично|супер|класс|круто|прекрасно|замечательно|принято|договорились|(я )?подумаю|учту|буду знать';
const PADDING =
  'вам|вас|тебе|всем|и|а|ну|да|нет|все|тогда|очень|большое|огромное|еще раз|заранее|за (ответ|помощь|информацию|консультацию|все)|помогли|выручили|взаимно|пожалуйста|извините|простите|девушк[аи]|ребята';
const OPENER =
  '(у меня |есть |можно )(задать )?вопрос*|можно (спросить|узнать|уточнить)|подскаж[ие]те|помогите|вы (тут|здесь)|start';

const REPLIES: [RegExp, string][] = [
  [phrases(THANKS), COURTESY.thanks],
  [phrases(GOODBYE, 'пока|до завтра'), COURTESY.goodbye],
  [phrases(GREETING), COURTESY.greeting],
  [phrases(OPENER), COURTESY.invitation],
  [phrases(ACKNOWLEDGEMENT), COURTESY.acknowledgement],
];
const POLITE_WORDS = new RegExp(
  phrases(GREETING, THANKS, GOODBYE, 'пока|до завтра', OPENER, ACKNOWLEDGEMENT, PADDING),
  'g',
);
const PLEASANTRIES = new RegExp(phrases(GREETING, THANKS, GOODBYE), 'g');

/** The reply to `plainWords` that hold nothing but politeness. */
export function courtesyFor(words: string): string | undefined {
  if (words.replace(POLITE_WORDS, '').trim() !== '') return undefined;
  return REPLIES.find(([cue]) => cue.test(words))?.[1];
}

/** The reply to a message with no words: a smile is acknowledged, and «???» invited to ask. */
export function courtesyForSigns(text: string): string {
  if (text.includes('👋')) return COURTESY.greeting;
  const isNod = /[)+\p{Extended_Pictographic}]/u.test(text) && !/[?❓🤔]/u.test(text);
  return isNod ? COURTESY.acknowledgement : COURTESY.invitation;
}

export const withoutPleasantries = (words: string): string =>
  words.replace(PLEASANTRIES, '').replace(/ +/g, ' ').trim();
