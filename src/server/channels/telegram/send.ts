import { InputFile, type Api } from 'grammy';
import type { ReplyKeyboardMarkup, ReplyKeyboardRemove } from 'grammy/types';
import type { Outgoing } from '../messenger';

/** A reply keyboard, whose press is an ordinary message that the customer sees in the chat too. */
function markupOf({
  buttons,
  hasOldButtons,
}: Outgoing): ReplyKeyboardMarkup | ReplyKeyboardRemove | undefined {
  if (!buttons) return hasOldButtons ? { remove_keyboard: true } : undefined;
  const keyboard = buttons.map(({ choice }) => [{ text: choice }]);
  return { keyboard, resize_keyboard: true, one_time_keyboard: true };
}

/** Resolves to the message that was sent, or to an album's first. */
export async function sendWith(api: Api, outgoing: Outgoing): Promise<unknown> {
  const { customerId, text, files = [], replyTo, via } = outgoing;
  const reply_parameters =
    replyTo === undefined
      ? undefined
      : { message_id: Number(replyTo), allow_sending_without_reply: true };
  const addressing = { reply_parameters, business_connection_id: via };
  const extras = { ...addressing, reply_markup: markupOf(outgoing) };
  const inputs = files.map(({ bytes, name }) => new InputFile(bytes, name));
  const [input] = inputs;
  const caption = text || undefined;

  if (!input) return api.sendMessage(customerId, text, extras);
  if (inputs.length === 1) {
    const method = files[0]?.kind === 'photo' ? 'sendPhoto' : 'sendDocument';
    return api[method](customerId, input, { ...extras, caption });
  }
  // An album shows a caption only if exactly one of its photos has it.
  const album = inputs.map((media) => ({
    type: 'photo' as const,
    media,
    caption: media === input ? caption : undefined,
  }));
  return (await api.sendMediaGroup(customerId, album, addressing))[0];
}
