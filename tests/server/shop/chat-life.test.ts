import fc from 'fast-check';
import { stateOf, takeStep } from '../../../src/server/shop/chats/chat-life.row';

const NEW_CHAT = {
  ...{ ai_enabled: 1, assistant_pause: null, assistant_task: null, is_given_back: 0 },
  ...{ waiting_since: null, handoff_reason: null, suggested_sources: '[]', asked_at: null },
  ...{ burst_from: 0, burst_at: 0, is_local: 0, read_up_to: 0, unread_count: 0 },
  ...{ edited_message_id: null, edited_version: null, undelivered_count: 0 },
  ...{ status: 'done', is_with_assistant: 0, snoozed_until: null, held_since: null },
  ...{ assignee_id: null, assignee_name: null },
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
  { type: 'operator.replied', by: { id: 1, name: 'Анна' } },
  { type: 'operator.assigned', assignee: { id: 2, name: 'Борис' } },
  { type: 'account.changed', assignee: null },
  { type: 'operator.snoozed', until: 9_000_000 },
  ...['operator.closed', 'operator.reopened', 'operator.markedSpam'].map((type) => ({ type })),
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

const isOwed = (row) =>
  row.assistant_task === 'answer' || (row.waiting_since ?? row.held_since) !== null;

function* walk(steps) {
  let row = NEW_CHAT;
  for (const [index, event] of steps.entries()) {
    if ((NEEDED_TASK[event.type] ?? row.assistant_task) !== row.assistant_task) continue;
    if (event.type === 'delivery.recovered' && row.undelivered_count === 0) continue;
    if (event.type === 'operator.closed' && row.undelivered_count > 0) continue;
    const before = row;
    const { state, life } = takeStep(row, event, (index + 1) * 600_000);
    row = { ...row, ...life };
    yield { before, event, state, row };
  }
}

const forAnyLife = (check) =>
  fc.assert(
    fc.property(fc.array(events, { minLength: 20, maxLength: 40 }), (steps) => {
      for (const step of walk(steps)) check(step);
    }),
    { seed: 8, numRuns: 150 },
  );

test('whatever happens, the row holds the whole state, and its fields agree', () =>
  forAnyLife(({ before, event, state, row }) => {
    expect(stateOf(row)).toEqual(state);
    if (row.assistant_task === 'answer') expect(state.assistant).toBe('on');
    if (row.undelivered_count > 0 || row.handoff_reason || row.suggested_sources !== '[]') {
      expect(row.waiting_since ?? row.held_since).not.toBeNull();
    }
    if (event.type.startsWith('customer.') || (event.unseen && isOwed(before))) {
      expect(isOwed(row)).toBe(true);
    }

    expect(row.snoozed_until !== null).toBe(row.status === 'snoozed');
    if (row.waiting_since !== null) expect(row.status).toBe('open');
    if (row.status === 'spam') expect(row.assistant_task).toBeNull();
    if (event.type === 'customer.wrote') {
      expect(row.status).toBe(before.status === 'spam' ? 'spam' : 'open');
    }
    if (event.type === 'operator.replied') {
      expect(row.status).not.toBe('done');
      expect(row.assignee_id).toBe(before.assignee_id ?? event.by?.id ?? null);
    }
  }));

test('spam that is taken back has lost no wait, unread message or assignee', () =>
  forAnyLife(({ row }) => {
    if (row.status !== 'open' || row.assistant_task || row.is_with_assistant) return;
    const spam = { ...row, ...takeStep(row, { type: 'operator.markedSpam' }, 0).life };
    expect({ ...spam, ...takeStep(spam, { type: 'operator.reopened' }, 0).life }).toEqual(row);
  }));
