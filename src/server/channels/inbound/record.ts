// Writes down one thing that was done in a messenger: a message, an edit, a reaction or a deletion.
import { MAX_QUOTE_LENGTH } from '../../../contract/limits';
import type { Quote } from '../../../contract/message';
import { refreshCustomer } from '../../shop/chats/edit';
import { settleAddress } from '../../shop/chats/join';
import { createChat, requireChat, type NewChat } from '../../shop/chats/store';
import type { Tx } from '../../shop/events';
import { DAY_MS } from '../../shop/files/limits';
import {
  applyEdit,
  completeMessage,
  markDeleted,
  noteEditTime,
  setReactions,
} from '../../shop/messages/edits';
import { sendReply } from '../../shop/messages/settle';
import { appendMessage, quoteOf, receiveMessage, requireMessage } from '../../shop/messages/store';
import type { ChatRow, MessageRow } from '../../shop/schema/tables';
import {
  findExternal,
  findInbound,
  findOutbound,
  listRecentKeys,
  senderKeyOf,
} from '../message-ids';
import type {
  Content,
  Messenger,
  Quoted,
  Sender,
  ShopAuthor,
  Update,
  UpdateOf,
} from '../messenger';
import { partsOf } from '../outbound/store';
import { findPersonalChat, limitsIn } from '../personal-accounts';
import { mayBeAnswered } from '../restored';
import { cleanAttachment, cleanLine, cleanSender, cleanSetting, cleanText } from './clean';
import { described, STICKER } from './content';

export interface Source {
  messenger: Pick<Messenger, 'name' | 'limits' | 'personalLimits' | 'markOf'>;
  account: string | undefined;
  newChatAi: boolean;
}

interface Scene extends Source {
  tx: Tx;
  sender: Sender;
  /** Undefined until its first message, which opens `newChat`. */
  chat: ChatRow | undefined;
  newChat: NewChat;
}

/** What adapters call a sender whose name did not come. It must not replace a known name. */
const STAND_IN_NAME = /^Клиент (из )?(Telegram|MAX|ВКонтакте|WhatsApp)( \d+)?$/;
const OBJECTION = /[👎😡😠🤬😢😭💔❓⁉🤔]/u;
const ALBUM_SPREAD_MS = 5_000;
const NAMELESS = 'Клиент';
const EMPTY = described('Пустое сообщение');
const UNKNOWN_QUOTE = 'Сообщение, которого нет в этом чате';

/** Our own time stands in for one that is no date. */
const timeOr = (time: number | undefined, now: number): number =>
  time && time > 0 && time < Date.UTC(9999) ? Math.round(time) : now;

const findOwn = async ({ tx, chat, account }: Scene, externalId: string, text?: string) =>
  chat && findInbound(tx.db, chat, { externalId, account }, text);

async function findShops({ tx, chat, account }: Scene, externalId: string) {
  const id = { externalId, account };
  return chat && ((await findOutbound(tx.db, chat, id)) ?? findExternal(tx.db, chat, id));
}

/** A message of either side. */
async function findAny(scene: Scene, externalId: string, text?: string) {
  // A message of nothing but forwards is stored as those alone.
  const own = (await findOwn(scene, externalId, text)) ?? (await findOwn(scene, `${externalId}#1`));
  return own ?? findShops(scene, externalId);
}

/** The messenger's words come first: they may be a passage, or one part of a long reply. */
async function resolveQuote(scene: Scene, { externalId, text = '' }: Quoted): Promise<Quote> {
  const row = externalId === undefined ? undefined : await findAny(scene, externalId, text);
  const stored = row && quoteOf(row);
  const content = cleanText(text, MAX_QUOTE_LENGTH) || stored?.content || UNKNOWN_QUOTE;
  return { ...stored, content };
}

/** A sticker is a nod, unless it opens a conversation or its emoji objects. */
function isNod({ tx, chat }: Scene, { text, attachments: [first, ...more] }: Content): boolean {
  const isSticker = text === '' && first?.label === STICKER && more.length === 0;
  if (!isSticker || OBJECTION.test(first.detail ?? '')) return false;
  return chat !== undefined && tx.now - chat.updated_at < DAY_MS;
}

/** That of the photo before it, if the two were sent at once. */
async function guessAlbum({ tx, chat }: Scene, sentAt: number): Promise<string> {
  const last = await tx.db
    .selectFrom('messages')
    .select(['album', 'sent_at'])
    .where('id', '=', chat?.last_message_id ?? 0)
    .executeTakeFirst();
  const isAtOnce = Math.abs(sentAt - (last?.sent_at ?? 0)) <= ALBUM_SPREAD_MS;
  return (isAtOnce && last?.album) || `at:${sentAt}`;
}

const draftOf = async (scene: Scene, content: Content) => ({
  content: cleanText(content.text),
  attachments: content.attachments.map(cleanAttachment),
  quote: content.quote && (await resolveQuote(scene, content.quote)),
  ...cleanSetting(content),
});

async function add(
  scene: Scene,
  externalId: string,
  sentAt: number,
  content: Content & { isDeleted?: boolean },
): Promise<MessageRow> {
  const { tx, account, newChat } = scene;
  const draft = await draftOf(scene, content);
  if (!draft.content && draft.attachments.length === 0 && !content.isAside) {
    draft.attachments.push(EMPTY);
  }
  const { id, chatId } = await receiveMessage(tx, {
    ...draft,
    album: content.mayBeInAlbum ? await guessAlbum(scene, sentAt) : draft.album,
    from: newChat,
    senderKey: senderKeyOf({ externalId, account }),
    sentAt,
    isDeleted: content.isDeleted,
    isAside: content.isAside ?? isNod(scene, content),
    isForPerson: await mayBeAnswered(tx.db, sentAt),
  });
  return requireMessage(tx.db, chatId, id);
}

async function refreshCard({ tx, sender }: Scene, chatId: string, replyUntil?: number) {
  const { name, phone, username } = sender;
  const card = { name: STAND_IN_NAME.test(name) ? undefined : name, phone, username };
  await refreshCustomer(tx, await requireChat(tx.db, chatId), { ...card, replyUntil });
}

async function recordMessage(scene: Scene, update: UpdateOf<'message'>): Promise<void> {
  const { tx, messenger } = scene;
  const sentAt = timeOr(update.sentAt, tx.now);
  const known = await findOwn(scene, update.externalId, cleanText(update.text));
  if (known) return completeMessage(tx, known, { ...(await draftOf(scene, update)), sentAt });

  const row = await add(scene, update.externalId, sentAt, update);
  const { replyWindowMs } = limitsIn(messenger, await requireChat(tx.db, row.chat_id));
  const windowMs = update.isAside ? undefined : replyWindowMs;
  await refreshCard(scene, row.chat_id, windowMs && sentAt + windowMs);
}

async function isOurSend({ tx, chat, messenger }: Scene, { mark }: ShopAuthor): Promise<boolean> {
  if (!chat || mark === undefined) return false;
  return (await listRecentKeys(tx.db, chat)).some((key) => messenger.markOf?.(key) === mark);
}

/** A person's counts as an operator's reply. An automatic one is only shown. */
async function recordShopMessage(
  scene: Scene,
  update: UpdateOf<'message'>,
  author: ShopAuthor,
): Promise<void> {
  const { tx, account } = scene;
  const { externalId } = update;
  const isAside = author.kind === 'automatic';
  // A mailing must not open a chat for everyone who gets it.
  if (isAside && !scene.chat) return;
  if ((await findShops(scene, externalId)) || (await isOurSend(scene, author))) return;

  const chat = scene.chat ?? (await createChat(tx, scene.newChat));
  const reply = {
    ...(await draftOf(scene, update)),
    external: { kind: author.kind, name: cleanLine(author.name) },
    senderKey: senderKeyOf({ externalId, account }),
    sentAt: timeOr(update.sentAt, tx.now),
  };
  if (isAside) await appendMessage(tx, chat, { ...reply, author: 'operator', isAside }, null);
  else await sendReply(tx, chat.id, reply);
  await refreshCard(scene, chat.id);
}

async function recordShopEdit(scene: Scene, update: UpdateOf<'edit'>): Promise<void> {
  const { tx } = scene;
  const row = await findShops(scene, update.externalId);
  if (!row) return;
  const edit = { content: cleanText(update.text), at: timeOr(update.editedAt, tx.now) };
  if (row.external) {
    return applyEdit(tx, row, { ...edit, attachments: update.attachments?.map(cleanAttachment) });
  }
  // Of a reply of ours only the words are compared, and only if it went as one message.
  const [part, ...more] = await partsOf(tx.db, row.id);
  const isAsSent = row.earlier_contents === null && part?.text === edit.content;
  if (more.length === 0 && !isAsSent) await applyEdit(tx, row, edit);
}

async function recordEdit(scene: Scene, update: UpdateOf<'edit'>): Promise<void> {
  const { tx } = scene;
  const at = timeOr(update.editedAt, tx.now);
  const content = cleanText(update.text);
  const attachments = update.attachments?.map(cleanAttachment);
  const known = await findOwn(scene, update.externalId, content);
  if (known) return applyEdit(tx, known, { content, attachments, at });
  // What a personal account got before it was approved stays out, edited or not.
  if (scene.sender.via || (!content && !attachments?.length)) return;

  const row = await add(scene, update.externalId, at, {
    ...update,
    attachments: attachments ?? [],
  });
  await noteEditTime(tx, row.id, at);
  await refreshCard(scene, row.chat_id);
}

async function recordReaction(scene: Scene, update: UpdateOf<'reaction'>): Promise<void> {
  const at = timeOr(update.at, scene.tx.now);
  const emojis = update.emojis.flatMap((emoji) => cleanLine(emoji) ?? []);
  const row = await findAny(scene, update.externalId);
  if (row) return setReactions(scene.tx, row, emojis, at);
  if (emojis.length === 0) return;

  const signs = emojis.join(' ');
  const attachments = [described('Реакция', signs)];
  const content = { text: '', attachments, quote: {}, isAside: true };
  await add(scene, `reaction:${update.externalId}:${signs}`, at, content);
}

async function recordDeletion(scene: Scene, update: UpdateOf<'deletion'>): Promise<void> {
  // It would bring back a customer who has been erased, and tell nothing.
  if (!scene.chat) return;
  const { externalId, at } = update;
  const blank = { text: '', attachments: [], isAside: true, isDeleted: true };
  const row = await findAny(scene, externalId);
  if (row) return markDeleted(scene.tx, row);
  if (scene.sender.via) return;
  // It stands in until the message itself comes, if it ever does.
  await add(scene, externalId, timeOr(at, scene.tx.now), blank);
}

/** A repeat changes nothing. */
export async function record(
  tx: Tx,
  source: Source,
  update: Extract<Update, { from: Sender }>,
): Promise<void> {
  const sender = cleanSender(update.from);
  const channel = source.messenger.name;
  const { customerId, via } = sender;
  const bot = { channel, bot: source.account };
  const personal = via && (await findPersonalChat(tx, bot, customerId, via));
  if (via && !personal) return;

  const name = sender.name || NAMELESS;
  const newChat = { ...sender, channel, name, aiEnabled: source.newChatAi, ...personal };
  const chat = await settleAddress(tx, newChat);
  newChat.customerId = chat?.customer_id ?? newChat.customerId;
  const scene = { ...source, tx, chat, sender, newChat };
  const { byShop } = update;
  switch (update.kind) {
    case 'message':
      return byShop ? recordShopMessage(scene, update, byShop) : recordMessage(scene, update);
    case 'edit':
      return byShop ? recordShopEdit(scene, update) : recordEdit(scene, update);
    case 'reaction':
      return recordReaction(scene, update);
    case 'deletion':
      return recordDeletion(scene, update);
  }
}
