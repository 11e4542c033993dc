import fc from 'fast-check';
import { transition } from 'xstate';
import { chatLifeMachine } from '../../../src/server/shop/chats/chat-life.machine';
import { lifeOf, stateOf } from '../../../src/server/shop/chats/store';

const NEW_CHAT = {
  ...{ ai_enabled: 1, assistant_pause: null, assistant_task: null, is_given_back: 0 },
  ...{ waiting_since: null, handoff_reason: null, suggested_sources: '[]', asked_at: null },
  ...{ burst_from: 0, burst_at: 0, is_local: 0, read_up_to: 0, unread_count: 0 },
  ...{ edited_message_id: null, edited_version: null, undelivered_count: 0 },
  ...{ last_message_id: 0, updated_at: 0 },
};

const burst = { lastId: 1, added: [] };
const events = fc.constantFrom(
  { type: 'customer.wrote', isAssistantEnabled: true },
  { type: 'customer.wrote', isAssistantEnabled: false },
  { type: 'customer.edited', messageId: 0, version: 1 },
  { type: 'operator.replied', unseen: { count: 1, first: { id: 1, at: 1 }, hasEdit: false } },
  { type: 'operator.replied', unseen: { count: 0, hasEdit: true } },
  { type: 'operator.dismissed', unseen: { count: 0, hasEdit: true } },
  { type: 'assistant.answered', burst },
  { type: 'assistant.greeted', burst },
  { type: 'assistant.suggested', burst, sources: ['delivery'] },
  { type: 'assistant.handedOff', reason: 'order' },
  ...['operator.replied', 'operator.dismissed', 'operator.gaveBack', 'assistant.stopped'].map(
    (type) => ({ type }),
  ),
  ...[
    'switch.turnedOn',
    'switch.turnedOff',
    'delivery.failed',
    'delivery.recovered',
    'time.passed',
  ].map((type) => ({ type })),
);

/** The assistant reports only on work that it was owed. */
const NEEDED_TASK = {
  'assistant.answered': 'answer',
  'assistant.greeted': 'answer',
  'assistant.handedOff': 'answer',
  'assistant.suggested': 'suggest',
};

test('whatever happens, the row holds the whole state, and its fields agree', () => {
  const walk = fc.property(fc.array(events, { minLength: 20, maxLength: 40 }), (steps) => {
    let row = NEW_CHAT;
    for (const [index, event] of steps.entries()) {
      if ((NEEDED_TASK[event.type] ?? row.assistant_task) !== row.assistant_task) continue;
      if (event.type === 'delivery.recovered' && row.undelivered_count === 0) continue;
      const wasOwed = row.assistant_task === 'answer' || row.waiting_since !== null;
      const context = { ...row, now: (index + 1) * 600_000 };
      const before = chatLifeMachine.resolveState({ value: stateOf(row), context });
      const [after] = transition(chatLifeMachine, before, event);
      row = { ...row, ...lifeOf(after.value, after.context) };

      expect(stateOf(row)).toEqual(after.value);
      if (row.assistant_task === 'answer') expect(after.matches({ assistant: 'on' })).toBe(true);
      if (row.undelivered_count > 0 || row.handoff_reason || row.suggested_sources !== '[]') {
        expect(row.waiting_since).not.toBeNull();
      }
      if (event.type.startsWith('customer.') || (event.unseen && wasOwed)) {
        expect(row.assistant_task === 'answer' || row.waiting_since !== null).toBe(true);
      }
    }
  });
  fc.assert(walk, { seed: 8, numRuns: 150 });
});
