import { z } from 'zod';
import { startFakeBase, type FakeReply, type FakeRequest } from './fake-base';
import { vkCropped, vkManner } from './fake-manners';
import type { Content, FakeMessenger, StaffActs } from './fake-messenger';
import { vkFieldsOf } from './fake-vk-content';

export interface FakeVk extends FakeMessenger, StaffActs {
  /** The community's messages and Long Poll settings, which start switched off. */
  readonly settings: Record<string, string>;
  /** What the token may do. */
  readonly rights: Set<string>;
  /** The API methods called so far. */
  readonly calls: readonly string[];
  /** The fields of a message with this content, whose files it then serves. */
  fieldsOf(content: Content): Record<string, unknown>;
  /** Delivers events exactly as given. */
  emit(...events: unknown[]): void;
  /** Answers a method with that error code until called with null. */
  failMethod(method: string, code: number | null): void;
  /** The upload server takes nothing from the next `times` uploads. */
  spoilUploads(times: number): void;
  /** The customer deletes a message, of which VK tells nobody. */
  forget(id: string): void;
  /** Answers the next poll with that `failed` code. 1 and 3 lose the history; 2 and 3, the key. */
  failPoll(code: 1 | 2 | 3): void;
}

const token = 'vk1.a.token-91c4e2';
const groupId = 2024;
const firstUserId = 300_000;
const adminId = 4_000;
/** A reply's number in its dialog is not the id that `messages.send` returns. */
const dialogShift = 10_000;

const action = z.strictObject({
  type: z.literal('text'),
  label: z.string().min(1).max(40),
  payload: z.string().max(255).optional(),
});
const keyboard = z.strictObject({
  one_time: z.boolean(),
  buttons: z.array(z.array(z.strictObject({ action })).max(5)).max(10),
});

const forward = z.strictObject({
  peer_id: z.int(),
  conversation_message_ids: z.tuple([z.int()]),
  is_reply: z.literal(true),
});

const respond = (response: unknown): FakeReply => ({ json: { response } });
const failure = (code: number): FakeReply => ({
  json: { error: { error_code: code, error_msg: 'Error', request_params: [] } },
});

/** VK serves any number of pollers, so the `conflict` outage changes nothing here. */
export async function startFakeVk(): Promise<FakeVk> {
  const settings: Record<string, string> = { api_version: '5.50' };
  const rights = new Set(['manage', 'messages', 'photos', 'docs']);
  const calls: string[] = [];
  const log: unknown[] = [];
  const messages = new Map<string, Record<string, unknown>>();
  const names = new Map([[adminId, 'Анна Цветкова']]);
  const uploads = new Map<string, { name: string; bytes: Buffer }>();
  /** What a reply may name: `cmid:7` in a dialog's own series, `id:7` in the community's. */
  const texts = new Map<string, string>();
  const sentIds = new Map<string, number>();
  const keyboards = new Map<number, z.infer<typeof keyboard>>();
  const failing = new Map<string, number | null>();
  let confirmed = 0;
  let lastId = 0;
  let lastEventId = 0;
  let key = 1;
  let spoiledUploads = 0;
  let pollFailure: number | undefined;

  const base = await startFakeBase(handle);

  async function check(request: FakeRequest): Promise<FakeReply> {
    const query = request.url.searchParams;
    const ts = Number(query.get('ts'));
    if (query.get('key') !== String(key)) return { json: { failed: 2 } };
    confirmed = Math.min(log.length, Math.max(confirmed, ts));
    const isReady = () => log.length > ts || pollFailure !== undefined;
    await base.wait(request, Number(query.get('wait')) * 1000, isReady);

    const failed = base.outage() === 'badToken' ? 2 : pollFailure;
    pollFailure = undefined;
    if (failed === 1 || failed === 3) confirmed = log.length;
    if (failed === 2 || failed === 3) key++;
    if (failed) return { json: { failed, ...(failed === 1 && { ts: log.length }) } };
    const updates = log.slice(ts, ts + 100);
    return { json: { ts: String(ts + updates.length), updates } };
  }

  async function receiveUpload(request: FakeRequest): Promise<FakeReply> {
    const type = request.url.searchParams.get('type');
    const file = (await request.form()).get(type === 'doc' ? 'file' : 'photo');
    const isTaken = file instanceof File && (type === 'doc' || /\.(jpg|png)$/.test(file.name));
    if (!isTaken || spoiledUploads-- > 0) {
      return {
        json: type === 'doc' ? { error: 'no_file' } : { server: 1, photo: '[]', hash: 'hash' },
      };
    }
    const id = String(++lastId);
    const bytes = Buffer.from(await file.arrayBuffer());
    uploads.set(`${type}-${groupId}_${id}_key`, { name: file.name, bytes });
    return { json: type === 'doc' ? { file: id } : { server: 1, photo: id, hash: 'hash' } };
  }

  function send(form: Record<string, string>): FakeReply {
    const customerId = Number(form.peer_id) - firstUserId;
    const randomId = Number(form.random_id);
    const { message: text = '', attachment } = form;
    const names = attachment?.split(',') ?? [];
    const filesOf = (type: string) =>
      names.flatMap((name) => (name.startsWith(type) && uploads.get(name)) || []);
    const [photos, [document]] = [filesOf('photo').map(({ bytes }) => bytes), filesOf('doc')];
    const quoted = form.forward
      ? `cmid:${forward.parse(JSON.parse(form.forward)).conversation_message_ids[0]}`
      : form.reply_to && `id:${form.reply_to}`;
    const quote = quoted && texts.get(quoted);
    return base.send(customerId, {
      throttle: failure(6),
      refuse: failure(901),
      accept() {
        const isValid =
          customerId >= 0 &&
          randomId === (randomId | 0) &&
          (attachment || text) &&
          names.length <= 10 &&
          names.every((name) => uploads.has(name));
        if (!isValid || (quoted && quote === undefined)) return failure(100);
        if (text.length > 9000) return failure(914);
        const keys = form.keyboard ? keyboard.safeParse(JSON.parse(form.keyboard)) : undefined;
        if (keys && settings.bots_capabilities === '0') return failure(912);
        if (keys?.error) return failure(911);
        if (keys) keyboards.set(customerId, keys.data);
        const repeatKey = `${customerId}:${randomId}`;
        if (randomId === 0 || !sentIds.has(repeatKey)) {
          sentIds.set(repeatKey, ++lastId);
          texts.set(`id:${lastId}`, text);
          base.deliver({ customerId, text, photos, document, quote });
          tellReply(lastId, customerId, { text, random_id: randomId });
        }
        return respond(sentIds.get(repeatKey));
      },
    });
  }

  /** Every message of the community's comes as an event, whoever sent it. */
  function tellReply(id: number, customerId: number, fields: object): string {
    const number = id + dialogShift;
    const ids = { id, conversation_message_id: number, from_id: -groupId };
    const message = {
      ...ids,
      peer_id: firstUserId + customerId,
      date: seconds(),
      out: 1,
      version: 1,
    };
    messages.set(String(number), { ...message, text: '', random_id: 0, ...fields });
    if (settings.message_reply === '1') emit(event('message_reply', messages.get(String(number))));
    return String(number);
  }

  /** A message of either side, by its number in the dialog. */
  function find(number: string): object | undefined {
    const id = Number(number) - dialogShift;
    if (![...sentIds.values()].includes(id)) return messages.get(number);
    return { id, conversation_message_id: Number(number), from_id: -groupId, date: 1, text: '' };
  }

  function call(method: string, form: Record<string, string>): FakeReply {
    if (method === 'groups.getTokenPermissions') {
      return respond({ mask: 1, permissions: [...rights].map((name) => ({ name, setting: 1 })) });
    }
    if (method === 'groups.getById' && (form.group_id ?? String(groupId)) === String(groupId)) {
      return respond({ groups: [{ id: groupId, name: 'Цветочная', screen_name: 'flowers' }] });
    }
    if (method.startsWith('groups.') && form.group_id !== String(groupId)) return failure(15);
    switch (method) {
      case 'groups.getLongPollSettings':
        return respond({
          is_enabled: settings.enabled === '1',
          api_version: settings.api_version,
          events: {
            message_new: Number(settings.message_new ?? 0),
            message_reply: Number(settings.message_reply ?? 0),
            message_edit: Number(settings.message_edit ?? 0),
            message_reaction_event: Number(settings.message_reaction_event ?? 0),
          },
        });
      case 'groups.setSettings':
      case 'groups.setLongPollSettings':
        Object.assign(settings, form);
        return respond(1);
      case 'groups.getLongPollServer':
        if (settings.enabled !== '1') return failure(100);
        // Kinder than VK, which starts from now: a test may write before the server first connects.
        return respond({ server: `${base.url}/poll`, key: String(key), ts: String(confirmed) });
      case 'users.get': {
        const ids = (form.user_ids ?? '').split(',').map(Number);
        return respond(ids.map((id) => ({ id, first_name: names.get(id) ?? '', last_name: '' })));
      }
      case 'messages.getByConversationMessageId': {
        const items = form.conversation_message_ids!.split(',').flatMap((id) => find(id) ?? []);
        return respond({ count: items.length, items });
      }
      case 'photos.getMessagesUploadServer':
        return respond({ upload_url: `${base.url}/upload?type=photo`, album_id: -64, user_id: 0 });
      case 'photos.saveMessagesPhoto':
        if (form.hash !== 'hash' || form.server !== '1') return failure(121);
        return respond([{ owner_id: -groupId, id: Number(form.photo), access_key: 'key' }]);
      case 'docs.getMessagesUploadServer':
        if (!rights.has('docs')) return failure(15);
        return form.peer_id ? respond({ upload_url: `${base.url}/upload?type=doc` }) : failure(100);
      case 'docs.save': {
        const doc = { owner_id: -groupId, id: Number(form.file), access_key: 'key' };
        return respond({ type: 'doc', doc });
      }
      case 'messages.send':
        return send(form);
      default:
        return failure(3);
    }
  }

  async function handle(request: FakeRequest): Promise<FakeReply> {
    const { pathname } = request.url;
    if (pathname === '/poll') return check(request);
    if (pathname === '/upload') return receiveUpload(request);
    const method = pathname.replace(/^\/method\//, '');
    const form = Object.fromEntries(new URLSearchParams(request.body.toString()));
    calls.push(method);
    if (form.access_token !== token || base.outage() === 'badToken') return failure(5);
    const code = form.v ? failing.get(method) : 8;
    return code ? failure(code) : call(method, form);
  }

  function emit(...events: unknown[]) {
    log.push(...events);
    base.wake();
  }

  const seconds = () => Math.floor(Date.now() / 1000);
  const event = (type: string, object: unknown) => ({
    type,
    object,
    group_id: groupId,
    event_id: `event-${++lastEventId}`,
    v: '5.199',
  });
  const newMessage = (id: string) => event('message_new', { message: vkCropped(messages.get(id)) });
  const fieldsOf = (content: Content) => vkFieldsOf(content, (bytes) => base.host(bytes));

  const actionsOf = (id: number) =>
    keyboards
      .get(id)
      ?.buttons.flat()
      .map((it) => it.action) ?? [];

  return {
    ...base.shared,
    name: 'vk',
    token,
    env: { VK_TOKEN: token, VK_GROUP_ID: String(groupId), VK_API_ROOT: `${base.url}/method` },
    lacks: ['contact'],
    settings,
    rights,
    calls,
    fieldsOf,
    emit,
    buttonsOf: ({ id }) => actionsOf(id).map(({ label }) => label),
    press(customer, index) {
      const { label: text, payload } = actionsOf(customer.id)[index]!;
      if (keyboards.get(customer.id)?.one_time) keyboards.delete(customer.id);
      const from_id = firstUserId + customer.id;
      const ids = { id: 0, conversation_message_id: ++lastId, from_id, peer_id: from_id };
      emit(event('message_new', { message: { ...ids, date: seconds(), out: 0, text, payload } }));
    },
    spoilUploads: (times) => void (spoiledUploads = times),
    forget: (id) => void texts.delete(`cmid:${id}`),
    failMethod: (method, code) => void failing.set(method, code),
    failPoll(code) {
      pollFailure = code;
      base.wake();
    },
    setOutage: (outage) => base.shared.setOutage(outage === 'conflict' ? null : outage),
    deliverTo: () => undefined,
    write(customer, ...contents) {
      const userId = firstUserId + customer.id;
      names.set(userId, customer.name);
      const ids = contents.map((content) => {
        if (content.forwardedFrom) names.set(content.forwardedFrom.id, content.forwardedFrom.name);
        const id = ++lastId;
        if (content.kind === 'text') texts.set(`cmid:${id}`, content.text);
        messages.set(String(id), {
          id: 0,
          conversation_message_id: id,
          date: seconds(),
          from_id: userId,
          peer_id: userId,
          out: 0,
          version: 1,
          text: '',
          ...vkManner(content, fieldsOf(content), find),
        });
        return String(id);
      });
      emit(...ids.map(newMessage));
      return ids;
    },
    edit(_customer, id, text) {
      emit(event('message_edit', { ...messages.get(id), text, update_time: seconds() }));
    },
    staffWrites(customer, content) {
      names.set(firstUserId + customer.id, customer.name);
      const id = ++lastId;
      if (content.kind === 'text') texts.set(`id:${id}`, content.text);
      const fields = { ...fieldsOf(content), admin_author_id: adminId, random_id: -id };
      return tellReply(id, customer.id, fields);
    },
    staffEdits: (id, text) =>
      emit(event('message_edit', { ...messages.get(id), text, update_time: seconds() })),
    repeatStaff: (id) => emit(event('message_reply', messages.get(id))),
    autoReplies: (customer, text) => void tellReply(++lastId, customer.id, { text }),
    lastReplyId: () => String(lastId + dialogShift),
    start(customer, ref) {
      const wire = { payload: '{"command":"start"}', ref };
      this.write(customer, { kind: 'text', text: 'Начать', wire });
    },
    sendAlbum(customer, photos) {
      const attachments = photos.flatMap((bytes) => fieldsOf({ kind: 'photo', bytes }).attachments);
      this.write(customer, { kind: 'text', text: '', wire: { attachments } });
    },
    replacePhoto(_customer, id, bytes) {
      const photo = fieldsOf({ kind: 'photo', bytes });
      emit(event('message_edit', { ...messages.get(id), ...photo, update_time: seconds() }));
    },
    like({ id }, number, isLiked) {
      if (settings.message_reaction_event !== '1') return;
      const ids = { reacted_id: firstUserId + id, peer_id: firstUserId + id, cmid: Number(number) };
      emit(event('message_reaction_event', { ...ids, ...(isLiked && { reaction_id: 4 }) }));
    },
    repeat: (id) => emit(newMessage(id), newMessage(id)),
    writeGarbage: () => emit(event('message_new', { message: { text: 7 } })),
    unconfirmed: () => log.length - confirmed,
  };
}
