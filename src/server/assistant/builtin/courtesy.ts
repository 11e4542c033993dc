import { STOCK_PHRASES } from '../../../contract/phrases';
import { phrases, plainWords } from './phrases';

const GREETING =
  'здра[вс]*|здаров*|прив(ет*)?|добр* (день|дня|вечер*|утр*|ночи|времени( суток)?)|(день|вечер|утро) добр*|^добрый$|хай|алло|ау|hi|hello';
const THANKS = 'с?пасиб*|спс|благодар(?!я)*|thank*( you)?';
const GOODBYE =
  'до ?(свидан*|встречи|связи)|всего (доброго|хорошего)|(хорошего|удачного) (вам )?(дня|вечера)|спокойной ночи';
/** These part only where they stand alone. */
const PARTING = 'пока|до завтра';
const ACKNOWLEDGEMENT =
  'ок(ей|и)?|ok(ay)?|хорошо|ладно|поня[тл]*|ясн*|ага|угу|отлично|прекрасно|замечательно|супер|класс|круто|принято|договорились|(я )?подумаю|учту|буду знать';
const PADDING =
  'вам|вас|тебе|всем|и|а|ну|да|нет|все|тогда|очень|большое|огромное|еще раз|заранее|помогли|выручили|взаимно|пожалуйста|извините|простите|девушк[аи]|ребята';
const OPENER =
  '(у меня |есть |можно )(задать )?вопрос*|можно (спросить|узнать|уточнить)|подскаж[ие]те|помогите|вы (тут|здесь)|start';
const HOLIDAY =
  'праздник*|[^ ]+ (марта|февраля|мая)|новым годом|рождеством|пасхой|днем( [а-я]+){1,2}|женским днем';
const CONGRATULATION = `(поздравля* (вас )?)?с (([а-я]+[иы]ми? )?(${HOLIDAY})|наступающим)|поздравля(ю|ем)`;
const FINE = '(красив|прекрасн|чудесн|шикарн|замечательн|отличн|вкусн|быстр|свеж|хорош)*';
const THING = '(?!не |ничего|опоздани|задержк|ожидани|ошибк|брак|вранье|обман)[а-я]+';
/** Beside thanks, these ask for nothing. A gift is one word, so that «за вялый букет» is not one. */
const AFTER_THANKS = [
  `за ((ваш*|так(ой|ую|ие)|${FINE}) ){0,2}${THING}( и ${THING})?`,
  `((?!не |мало )[а-я]+ )?(все |очень ){0,2}(понравил*|довол*|в восторге)`,
  `очень ${FINE}|вы (лучшие|молодцы)|получил[аи]?|не (надо|нужно)`,
].join('|');

const REPLIES: [RegExp, string][] = [
  [phrases(THANKS), STOCK_PHRASES.thanks],
  [phrases(GOODBYE, PARTING), STOCK_PHRASES.goodbye],
  [phrases(GREETING), STOCK_PHRASES.greeting],
  [phrases(OPENER), STOCK_PHRASES.invitation],
  [phrases(ACKNOWLEDGEMENT), STOCK_PHRASES.acknowledgement],
];
const POLITE_WORDS = new RegExp(
  phrases(GREETING, THANKS, GOODBYE, PARTING, OPENER, ACKNOWLEDGEMENT, PADDING),
  'g',
);
export const PRAISE = phrases(THANKS, FINE);
const THANKFUL = phrases(THANKS);
const THANKFUL_WORDS = new RegExp(phrases(AFTER_THANKS), 'g');
const CONGRATULATIONS = new RegExp(phrases(CONGRATULATION), 'g');
const PLEASANTRIES = new RegExp(phrases(GREETING, THANKS, GOODBYE), 'g');

/** The reply to a text that holds nothing but politeness. */
export function courtesyFor(text: string): string | undefined {
  const words = plainWords(text);
  // «А с 8 марта?» and «Спасибо, а за доставку?» are questions.
  const asks = text.includes('?');
  const uncongratulated = asks ? words : words.replace(CONGRATULATIONS, '');
  const rest =
    !asks && THANKFUL.test(words) ? uncongratulated.replace(THANKFUL_WORDS, '') : uncongratulated;
  if (rest.replace(POLITE_WORDS, '').trim() !== '') return undefined;
  if (uncongratulated !== words) return STOCK_PHRASES.congratulation;
  return REPLIES.find(([cue]) => cue.test(words))?.[1];
}

/** The reply to a message with no words: a smile is acknowledged, and «???» invited to ask. */
export function courtesyForSigns(text: string): string {
  if (text.includes('👋')) return STOCK_PHRASES.greeting;
  const isNod = /[)+\p{Extended_Pictographic}]/u.test(text) && !/[?❓🤔]/u.test(text);
  return isNod ? STOCK_PHRASES.acknowledgement : STOCK_PHRASES.invitation;
}

export const withoutPleasantries = (words: string): string =>
  words.replace(PLEASANTRIES, '').replace(/ +/g, ' ').trim();
