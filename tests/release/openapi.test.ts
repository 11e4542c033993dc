import released from './1.0.0/openapi.json';
import { breakingChanges } from './openapi';

const JSON_TYPE = 'application/json';

function after(change) {
  const today = structuredClone(released);
  const { paths, components } = today;
  const body = paths['/api/messages'].post.requestBody.content[JSON_TYPE].schema;
  change({ paths, body, ...components.schemas });
  return breakingChanges(released, today);
}

test('lets routes, optional fields and the values of open lists be added', () => {
  const faults = after(({ paths, body, Chat }) => {
    paths['/api/orders'] = paths['/api/chats'];
    paths['/api/chats'].get.parameters.push({ name: 'tag', schema: { type: 'string' } });
    body.properties.replyTo = { type: 'string' };
    Chat.properties.status = { type: 'string', enum: ['open'] };
    Chat.required.push('status');
    Chat.properties.assistant_pause.anyOf[0].enum.push('night');
  });

  expect(faults).toEqual([]);
});

test.each([
  ['get /api/shop has gone', ({ paths }) => delete paths['/api/shop'].get],
  [
    'asks for other credentials',
    ({ paths }) => (paths['/api/health'].get.security = [{ operator: [] }]),
  ],
  ['request.limit has gone', ({ paths }) => (paths['/api/chats'].get.parameters = [])],
  [
    'request.limit has become required',
    ({ paths }) => paths['/api/chats'].get.parameters.forEach((each) => (each.required = true)),
  ],
  ['json.clientId has gone', ({ body }) => delete body.properties.clientId],
  ['json.clientId has become required', ({ body }) => body.required.push('clientId')],
  ['json.chatId refuses string', ({ body }) => (body.properties.chatId = { type: 'number' })],
  ['json.clientId takes only some values', ({ body }) => (body.properties.clientId.enum = ['a'])],
  ['json.clientId has a tighter maxLength', ({ body }) => (body.properties.clientId.maxLength = 9)],
  ['200[].note has gone', ({ Chat }) => delete Chat.properties.note],
  ['200[].name may be absent', ({ Chat }) => (Chat.required = [])],
  ['200[].name may be null', ({ Chat }) => (Chat.properties.name.type = ['string', 'null'])],
  [
    '200[].assistant_pause has lost operator',
    ({ Chat }) => Chat.properties.assistant_pause.anyOf[0].enum.pop(),
  ],
  [
    '200[].handoff_reason has gained spam',
    ({ Chat }) => Chat.properties.handoff_reason.anyOf[0].enum.push('spam'),
  ],
  ['200.role has gained NOTE', ({ Message }) => Message.properties.role.enum.push('NOTE')],
  ['200.author has gained any value', ({ Message }) => delete Message.properties.author.enum],
  ['200.status has gained draft', ({ Message }) => Message.properties.status.enum.push('draft')],
  [
    '200.decision has gained ask',
    ({ paths }) =>
      paths['/api/assistant/preview'].post.responses[200].content[
        JSON_TYPE
      ].schema.properties.decision.enum.push('ask'),
  ],
])('notices that %s', (fault, change) => {
  expect(after(change)).toContainEqual(expect.stringContaining(fault));
});
