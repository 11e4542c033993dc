// The part of the fake Telegram in which people attach the bot to their own accounts.
import type { BusinessConnection, Update } from 'grammy/types';
import type { Content, FakeCustomer, Manner, StaffActs } from './fake-messenger';

const DAY_SECONDS = 86_400;

export interface FakePersonalAccount extends StaffActs {
  readonly id: string;
  /** Gives a new connection, and ends the one before. */
  attach(): void;
  /** Changes the connection that there is. With `isTold` false, no update says so. */
  change(to: { canReply?: boolean; isEnabled?: boolean }, isTold?: boolean): void;
  /** A customer writes to it. */
  write(customer: FakeCustomer, content: Content & Manner): string;
  edit(messageId: string, text: string): void;
  remove(customer: FakeCustomer, ...messageIds: string[]): void;
}

interface Host {
  bot: object;
  userOf(customer: FakeCustomer): { id: number; first_name: string };
  /** A customer's message, with a new id. */
  compose(customer: FakeCustomer, content: Content & Manner): { message_id: number; date: number };
  /** Only what `allowed_updates` names is ever delivered. */
  emit(kind: keyof Update, body: object): void;
}

export function createFakeBusiness({ bot, userOf, compose, emit }: Host) {
  const connections = new Map<string, BusinessConnection>();
  const messages = new Map<string, object>();
  /** By the holder's and the customer's id: when the latter last wrote. */
  const lastHeard = new Map<string, number>();
  const seconds = () => Math.floor(Date.now() / 1000);

  function tell(business_connection_id: string, message: { message_id: number }): string {
    const whole = { ...message, business_connection_id };
    messages.set(String(message.message_id), whole);
    emit('business_message', whole);
    return String(message.message_id);
  }

  function accountOf(holder: FakeCustomer, username?: string): FakePersonalAccount {
    const user = { ...userOf(holder), is_bot: false, username };
    let id = '';
    const edit = (messageId: string, text: string) =>
      emit('edited_business_message', { ...messages.get(messageId), text, edit_date: seconds() });

    const change: FakePersonalAccount['change'] = (to, isTold = true) => {
      const { canReply = true, isEnabled: is_enabled = true } = to;
      const rights = canReply ? { can_reply: true as const } : {};
      connections.set(id, { id, user, user_chat_id: user.id, date: seconds(), rights, is_enabled });
      if (isTold) emit('business_connection', connections.get(id)!);
    };

    return {
      id: String(user.id),
      change,
      attach() {
        if (connections.get(id)?.is_enabled) change({ isEnabled: false });
        id = `connection-${connections.size + 1}`;
        change({});
      },
      write(customer, content) {
        const message = compose(customer, content);
        lastHeard.set(`${user.id} ${userOf(customer).id}`, message.date);
        return tell(id, message);
      },
      edit,
      remove: (customer, ...ids) =>
        emit('deleted_business_messages', {
          business_connection_id: id,
          chat: { ...userOf(customer), type: 'private' },
          message_ids: ids.map(Number),
        }),
      staffWrites: (customer, content) =>
        tell(id, Object.assign(compose(customer, content), { from: user })),
      autoReplies(customer, text) {
        const message = compose(customer, { kind: 'text', text });
        tell(id, Object.assign(message, { from: user, is_from_offline: true }));
      },
      staffEdits: edit,
      repeatStaff: (messageId) => emit('business_message', messages.get(messageId)!),
    };
  }

  return {
    accountOf,
    connectionAt: (id: string) => connections.get(id),
    /** Telegram's description of why the bot may not write there. */
    refusalOf(id: string, chatId: number): string | undefined {
      const connection = connections.get(id);
      if (!connection?.is_enabled) return 'BUSINESS_CONNECTION_INVALID';
      if (!connection.rights?.can_reply) return 'BOT_ACCESS_FORBIDDEN';
      const heardAt = lastHeard.get(`${connection.user.id} ${chatId}`) ?? 0;
      return seconds() - heardAt < DAY_SECONDS ? undefined : 'BUSINESS_PEER_USAGE_MISSING';
    },
    /** What the bot sent comes back like the holder's own. */
    echo: (id: string, sent: { message_id: number }) =>
      tell(id, Object.assign({ from: connections.get(id)!.user, sender_business_bot: bot }, sent)),
  };
}
