import { createHmac } from 'node:crypto';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { readBatch } from '../../../src/server/channels/whatsapp/updates';
import {
  createWebhook,
  createWhatsApp,
  mayReceiveToken,
} from '../../../src/server/channels/whatsapp/whatsapp';
import { startFakeWhatsApp } from '../../support/messengers/fake-whatsapp';
import { aPhotoOf } from '../../support/messengers/fake-messenger';
import { afterTest } from '../../support/server/cleanup';

const vera = { id: 1, name: 'Вера' };
const { signal } = new AbortController();

const aMessage = (fields) => ({
  id: 'wamid.IN',
  from: '70000000002',
  timestamp: '1798000000',
  type: 'text',
  text: { body: 'Есть пионы?' },
  ...fields,
});
const aChange = (value, phone_number_id = '900') => ({
  field: 'messages',
  value: { metadata: { phone_number_id }, ...value },
});
const aBatch = (value) => ({ entry: [{ changes: [aChange(value)] }] });
const read = (value) => readBatch(aBatch(value), '900');

describe('the webhook', () => {
  const webhook = createWebhook({ phoneNumberId: '900', appSecret: 'secret', verifyToken: 'word' });
  const signed = (body, secret = 'secret') => ({
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  });
  const body = Buffer.from(JSON.stringify(aBatch({ messages: [aMessage()] }), null, 1));

  test.each([
    ['subscribe', 'word', '42'],
    ['subscribe', 'other', null],
    ['subscribe', undefined, null],
    ['unsubscribe', 'word', null],
  ])('answers %s with token %s by %s', (mode, token, answer) => {
    const query = { 'hub.mode': mode, 'hub.verify_token': token, 'hub.challenge': '42' };
    expect(webhook.verify(query)).toBe(answer);
  });

  test('takes only a signature of the very bytes, by our secret', () => {
    expect(webhook.read(body, signed(body))).toHaveLength(1);
    for (const headers of [
      {},
      { 'x-hub-signature-256': 'sha256=ab' },
      signed(body, 'other'),
      signed(JSON.stringify(JSON.parse(body))),
    ]) {
      expect(webhook.read(body, headers)).toBeNull();
    }
  });

  test('accepts a signed body that is not JSON, so that it is not sent again', () => {
    expect(webhook.read(Buffer.from('{'), signed('{'))).toEqual([]);
  });
});

describe('reading a batch', () => {
  test('walks all of it, past odd items and other numbers', () => {
    const messages = (...ids) => ids.map((id) => aMessage({ id }));
    const statuses = [
      { id: 'x', status: 'new' },
      { id: 'e', status: 'sent' },
    ];
    const entry = [
      {
        changes: [
          aChange({ messages: messages('a', null, 'b') }),
          7,
          aChange({ messages: messages('c') }),
        ],
      },
      null,
      {
        changes: [
          aChange({ messages: messages('x') }, '901'),
          aChange({ messages: messages('d'), statuses }),
        ],
      },
    ];
    expect(readBatch({ entry }, '900').map((it) => it.externalId ?? it.kind)).toEqual([
      'a',
      'gap',
      ...'bcde',
    ]);
  });

  test.each([
    [{}, { customerId: '70000000002', alias: 'RU.2', name: 'Вера', phone: '+70000000002' }],
    [
      { from: undefined, from_user_id: 'RU.1' },
      { customerId: 'RU.1', name: 'olya', username: 'olya' },
    ],
    [
      { from: '70000000003' },
      { customerId: '70000000003', name: '+70000000003', phone: '+70000000003' },
    ],
    [
      { from: '70000000003', from_user_id: '' },
      { customerId: '70000000003', name: '+70000000003', phone: '+70000000003' },
    ],
  ])('finds the sender of %j', (fields, from) => {
    const contacts = [
      { user_id: 'RU.1', profile: { username: 'olya' } },
      { user_id: 'RU.2', wa_id: '70000000002', profile: { name: 'Вера' } },
    ];
    expect(read({ contacts, messages: [aMessage(fields)] })[0].from).toEqual(from);
  });

  const edit = {
    original_message_id: 'wamid.OLD',
    message: { type: 'image', image: { id: '1', caption: 'дом 15' } },
  };

  test.each([
    ['edit', edit, [{ kind: 'edit', externalId: 'wamid.OLD', text: 'дом 15' }]],
    ['audio', { id: '1', voice: true }, [{ attachments: [{ kind: 'voice' }] }]],
    ['audio', { id: '1', voice: false }, [{ attachments: [{ kind: 'file', label: 'Аудио' }] }]],
    ['interactive', { list_reply: { title: 'Пионы' } }, [{ text: 'Пионы', attachments: [] }]],
    ['image', 'broken', [{ attachments: [{ kind: 'other' }] }]],
    ['constructor', {}, [{ attachments: [{ kind: 'other' }] }]],
    ['reaction', { message_id: 'a', emoji: '' }, [{ kind: 'reaction', emojis: [] }]],
  ])('reads %s %j', (type, content, updates) => {
    expect(read({ messages: [aMessage({ type, [type]: content })] })).toMatchObject(updates);
  });

  test.each([
    [{ status: 'played' }, { status: 'read', reason: undefined }],
    [
      { status: 'failed', errors: [{ code: 7777 }] },
      { reason: expect.stringContaining('код 7777') },
    ],
    [
      { status: 'failed' },
      { status: 'failed', reason: expect.stringContaining('не назвал причину') },
    ],
  ])('reads the status %j', (status, update) => {
    expect(read({ statuses: [{ id: 'wamid.OUT', ...status }] })).toMatchObject([update]);
  });
});

describe('calls', () => {
  async function connect() {
    const fake = await startFakeWhatsApp();
    const whatsapp = createWhatsApp({
      token: fake.token,
      apiRoot: fake.env.WHATSAPP_API_ROOT,
      phoneNumberId: fake.env.WHATSAPP_PHONE_NUMBER_ID,
      appSecret: fake.env.WHATSAPP_APP_SECRET,
      verifyToken: fake.env.WHATSAPP_VERIFY_TOKEN,
    });
    const receiver = createServer();
    await new Promise((resolve) => receiver.listen(0, '127.0.0.1', resolve));
    afterTest(() => receiver.close());
    afterTest(() => fake.close());
    fake.deliverTo(`http://127.0.0.1:${receiver.address().port}`);
    const nextUpdates = () =>
      new Promise((resolve) =>
        receiver.once('request', async (request, response) => {
          resolve(whatsapp.webhook.read(await buffer(request), request.headers));
          response.end();
        }),
      );
    return { fake, whatsapp, nextUpdates };
  }
  const reply = { customerId: 'RU.1', key: 'k1', text: 'Да, есть.' };

  test('addresses a user id or a phone, and uploads a photo as bytes', async () => {
    const { fake, whatsapp } = await connect();
    const bytes = Buffer.from([0xff, 0xd8, 0xff, 0]);
    await whatsapp.send(reply, signal);
    await whatsapp.send({ ...reply, customerId: '79000000002', files: [aPhotoOf(bytes)] }, signal);
    expect(fake.delivered).toEqual([
      { customerId: 1, text: reply.text },
      { customerId: 2, text: reply.text, photos: [bytes] },
    ]);
  });

  test('ties a late failure to its reply by id and key', async () => {
    const { fake, whatsapp, nextUpdates } = await connect();
    const externalId = await whatsapp.send(reply, signal);
    fake.pushStatus(0, 'failed', 131047);
    expect(await nextUpdates()).toEqual([
      {
        kind: 'status',
        externalId,
        key: 'k1',
        status: 'failed',
        reason: expect.stringContaining('24 часов'),
      },
    ]);
  });

  test.each([
    ['throttle', { kind: 'throttled', retryAfterMs: 1000 }],
    ['refuse', { kind: 'refused', message: expect.stringContaining('нельзя доставить') }],
    ['serverError', { kind: 'uncertain' }],
  ])('tells %s by its code', async (trouble, fault) => {
    const { fake, whatsapp } = await connect();
    fake.spoilSends(vera, trouble);
    await expect(whatsapp.send(reply, signal)).rejects.toMatchObject(fault);
  });

  test('lets a photo be tried again when only its upload failed', async () => {
    const { fake, whatsapp } = await connect();
    fake.setOutage('serverError');
    const photo = aPhotoOf(Buffer.from('png'));
    await expect(whatsapp.send({ ...reply, files: [photo] }, signal)).rejects.toMatchObject({
      kind: 'unreachable',
    });
  });

  test('checks the token on opening', async () => {
    const { fake, whatsapp } = await connect();
    expect(await whatsapp.check(signal)).toMatchObject({
      account: fake.env.WHATSAPP_PHONE_NUMBER_ID,
    });
    fake.setOutage('badToken');
    await expect(whatsapp.check(signal)).rejects.toMatchObject({ kind: 'unauthorized' });
  });

  test('downloads from the API root, and from no other origin', async () => {
    const { fake, whatsapp, nextUpdates } = await connect();
    fake.write(vera, { kind: 'voice', bytes: Buffer.from('ogg') });
    const { ref } = (await nextUpdates())[0].attachments[0].file;
    expect(String(await buffer(await whatsapp.download(ref, signal)))).toBe('ogg');

    const other = await startFakeWhatsApp();
    afterTest(() => other.close());
    fake.serveMediaFrom(new URL(other.env.WHATSAPP_API_ROOT).origin);
    await expect(whatsapp.download(ref, signal)).rejects.toThrow('чужой адрес');
  });

  test.each([
    ['https://lookaside.fbsbx.com/a', true],
    ['https://mmg.whatsapp.net/a', true],
    ['http://lookaside.fbsbx.com/a', false],
    ['https://notfbsbx.com/a', false],
    ['https://lookaside.fbsbx.com@files.example/a', false],
    ['nonsense', false],
  ])('may show the token to %s: %s', (url, isAllowed) => {
    expect(mayReceiveToken(url, 'https://graph.facebook.com/v26.0')).toBe(isAllowed);
  });
});
