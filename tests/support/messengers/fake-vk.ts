import { startFakeBase, type FakeReply, type FakeRequest } from './fake-base';
import type { FakeMessenger } from './fake-messenger';
import { vkFieldsOf } from './fake-vk-content';

export interface FakeVk extends FakeMessenger {
  /** The community's messages and Long Poll settings, which start switched off. */
  readonly settings: Record<string, string>;
  /** What the token may do. */
  readonly rights: Set<string>;
  /** The API methods called so far. */
  readonly calls: readonly string[];
  /** Delivers events exactly as given. */
  emit(...events: unknown[]): void;
  /** Answers a method with that error code until called with null. */
  failMethod(method: string, code: number | null): void;
  /** Answers the next poll with that `failed` code. 1 and 3 lose the history; 2 and 3, the key. */
  failPoll(code: 1 | 2 | 3): void;
}

const token = 'vk1.a.token-91c4e2';
const groupId = 2024;
const firstUserId = 300_000;

const respond = (response: unknown): FakeReply => ({ json: { response } });
const failure = (code: number): FakeReply => ({
  json: { error: { error_code: code, error_msg: 'Error', request_params: [] } },
});

/** VK serves any number of pollers, so the `conflict` outage changes nothing here. */
export async function startFakeVk(): Promise<FakeVk> {
  const settings: Record<string, string> = { api_version: '5.50' };
  const rights = new Set(['manage', 'messages', 'photos']);
  const calls: string[] = [];
  const log: unknown[] = [];
  const messages = new Map<string, object>();
  const names = new Map<number, string>();
  const photos = new Map<string, Buffer>();
  const sentIds = new Map<string, number>();
  const failing = new Map<string, number | null>();
  let confirmed = 0;
  let lastId = 0;
  let key = 1;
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
    const file = (await request.form()).get('photo');
    if (typeof file === 'string' || !file || !/\.(jpg|png)$/.test(file.name)) {
      return { json: { server: 1, photo: '[]', hash: 'hash' } };
    }
    const id = ++lastId;
    photos.set(`photo-${groupId}_${id}_key`, Buffer.from(await file.arrayBuffer()));
    return { json: { server: 1, photo: String(id), hash: 'hash' } };
  }

  function send(form: Record<string, string>): FakeReply {
    const customerId = Number(form.peer_id) - firstUserId;
    const randomId = Number(form.random_id);
    const { message: text = '', attachment } = form;
    const photo = photos.get(attachment ?? '');
    return base.send(customerId, {
      throttle: failure(6),
      refuse: failure(901),
      accept() {
        const isValid =
          customerId >= 0 && randomId === (randomId | 0) && (attachment ? photo : text);
        if (!isValid) return failure(100);
        if (text.length > 9000) return failure(914);
        const repeatKey = `${customerId}:${randomId}`;
        if (randomId === 0 || !sentIds.has(repeatKey)) {
          sentIds.set(repeatKey, ++lastId);
          base.deliver({ customerId, text, ...(photo && { photo }) });
        }
        return respond(sentIds.get(repeatKey));
      },
    });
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
            message_edit: Number(settings.message_edit ?? 0),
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
      case 'photos.getMessagesUploadServer':
        return respond({ upload_url: `${base.url}/upload`, album_id: -64, user_id: 0 });
      case 'photos.saveMessagesPhoto':
        if (form.hash !== 'hash' || form.server !== '1') return failure(121);
        return respond([{ owner_id: -groupId, id: Number(form.photo), access_key: 'key' }]);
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
    event_id: `event-${++lastId}`,
    v: '5.199',
  });
  const newMessage = (id: string) => event('message_new', { message: messages.get(id) });

  return {
    ...base.shared,
    name: 'vk',
    token,
    env: { VK_TOKEN: token, VK_GROUP_ID: String(groupId), VK_API_ROOT: `${base.url}/method` },
    lacks: ['contact'],
    settings,
    rights,
    calls,
    emit,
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
        const id = ++lastId;
        messages.set(String(id), {
          id: 0,
          conversation_message_id: id,
          date: seconds(),
          from_id: userId,
          peer_id: userId,
          out: 0,
          version: 1,
          text: '',
          ...vkFieldsOf(content, (bytes) => base.host(bytes)),
        });
        return String(id);
      });
      emit(...ids.map(newMessage));
      return ids;
    },
    edit(_customer, id, text) {
      emit(event('message_edit', { ...messages.get(id), text, update_time: seconds() }));
    },
    repeat: (id) => emit(newMessage(id), newMessage(id)),
    writeGarbage: () => emit(event('message_new', { message: { text: 7 } })),
    unconfirmed: () => log.length - confirmed,
  };
}
