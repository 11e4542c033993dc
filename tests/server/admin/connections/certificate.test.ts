import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { connect, type AddressInfo } from 'node:net';
import { createServer } from 'node:tls';
import { startFakeMax } from '../../../support/messengers/fake-max';
import { afterTest } from '../../../support/server/cleanup';
import { eventually } from '../../channels/conformance/operator';
import { aProxyTo, aShop, expectRefusal, started } from './shop';

function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

/** Node reads certificates but makes none, so these two are put together field by field. */
function anAuthority() {
  const hex = (digits: string) => Buffer.from(digits, 'hex');
  const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
  const named = (name: string) =>
    sequence(der(0x31, sequence(hex('0603550403'), der(0x0c, Buffer.from(name)))));
  const ecdsaSha256 = hex('300a06082a8648ce3d040302');
  const years = sequence(...['20', '49'].map((yy) => der(0x17, Buffer.from(`${yy}0101000000Z`))));
  const [root, leaf] = [0, 1].map(() => generateKeyPairSync('ec', { namedCurve: 'P-256' }));

  function issue(name: string, keys: typeof root, extension: string) {
    const signed = sequence(
      hex('a003020102020101'),
      ecdsaSha256,
      named('root'),
      years,
      named(name),
      keys!.publicKey.export({ type: 'spki', format: 'der' }),
      der(0xa3, sequence(hex(extension))),
    );
    const signature = der(0x03, hex('00'), sign('sha256', signed, root!.privateKey));
    return new X509Certificate(sequence(signed, ecdsaSha256, signature)).toString();
  }
  const isAuthority = '300c0603551d13040530030101ff';
  const isLocalhost = `30140603551d11040d300b8209${Buffer.from('localhost').toString('hex')}`;
  return {
    root: issue('root', root, isAuthority),
    cert: issue('max', leaf, isLocalhost),
    key: leaf!.privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}

test('a pasted root certificate is trusted for MAX alone, also through a proxy', async () => {
  const fake = await started(startFakeMax());
  const { root, ...identity } = anAuthority();
  const front = createServer(identity, (client) => {
    const target = connect(Number(new URL(fake.env.MAX_API_ROOT!).port), '127.0.0.1');
    client.on('error', () => target.destroy());
    client.pipe(target.on('error', () => client.destroy())).pipe(client);
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => void front.close());
  const url = `https://localhost:${(front.address() as AddressInfo).port}`;
  const proxy = await aProxyTo(url);
  const shop = await aShop([fake], { MAX_API_ROOT: url, TELEGRAM_API_ROOT: url });
  const { token } = fake;

  expectRefusal(await shop.put('max', { token }), 'certificate', 'gosuslugi.ru/crt');
  const foreign = anAuthority().root;
  expect((await shop.put('max', { token, certificate: foreign })).statusCode).toBe(400);
  for (const certificate of ['сертификат', root.replace(/\n.{8}/, '\n')]) {
    expectRefusal(await shop.put('max', { token, certificate }), 'certificate', 'Блокноте');
  }
  const { options } = await shop.connect('max', { token, certificate: root.replace(/\n/g, ' ') });
  expect(options).toEqual({ hasCertificate: true });
  const telegram = await shop.put('telegram', { token: '1:a', certificate: root });
  expectRefusal(telegram, 'unreachable', 'неизвестным центром');

  // Whoever holds that certificate's key could read the stored token at their proxy.
  expectRefusal(await shop.put('max', { proxy: proxy.url }), 'token', 'ещё раз');
  expect(proxy.tunnels).toEqual([]);
  await shop.connect('max', { token, proxy: proxy.url });
  fake.write({ id: 1, name: 'Вера' }, { kind: 'text', text: 'Есть пионы?' });
  await eventually(async () => expect(await shop.chats()).toHaveLength(1));
  expect(proxy.tunnels).not.toEqual([]);
}, 60_000);
