// Reads the statechart's state from a chat's row, and writes it back.
import { createActor, type SnapshotFrom } from 'xstate';
import type { ChatLife, ChatRow } from '../schema/tables';
import type { LifeEvent } from './chat-life.events';
import { chatLifeMachine } from './chat-life.machine';
import { mayHelp } from './chat-life.rules';

type Snapshot = SnapshotFrom<typeof chatLifeMachine>;
type State = Snapshot['value'];

const TASK_STATES = { answer: 'answering', suggest: 'suggesting' } as const;
const STORED_TASKS = { idle: null, answering: 'answer', suggesting: 'suggest' } as const;

const pauseOf = (life: ChatLife) =>
  life.assistant_pause === 'operator'
    ? 'operator'
    : ({ handoff: mayHelp(life) ? 'helping' : 'out' } as const);

/** The state is stored as plain columns, so that lists can be queried by it. */
export const stateOf = (life: ChatLife): State => ({
  assistant: !life.ai_enabled ? 'off' : life.assistant_pause ? { paused: pauseOf(life) } : 'on',
  task: life.assistant_task ? TASK_STATES[life.assistant_task] : 'idle',
  wait:
    (life.waiting_since ?? life.held_since) === null
      ? 'none'
      : { waiting: life.is_given_back ? 'givenBack' : 'forPerson' },
  question: life.asked_at === null ? 'closed' : 'open',
  reading: {},
  status:
    life.status === 'open'
      ? { open: life.is_with_assistant ? 'withAssistant' : 'inWork' }
      : life.status,
  assignee: {},
});

const holdsWait = (status: State['status']): boolean => status === 'snoozed' || status === 'spam';

const lifeOf = ({ assistant, task, wait, status }: State, context: ChatLife): ChatLife => ({
  ai_enabled: assistant === 'off' ? 0 : 1,
  assistant_pause:
    typeof assistant !== 'object' ? null : assistant.paused === 'operator' ? 'operator' : 'handoff',
  assistant_task: STORED_TASKS[task],
  is_given_back: wait !== 'none' && wait.waiting === 'givenBack' ? 1 : 0,
  status: typeof status === 'object' ? 'open' : status,
  is_with_assistant: typeof status === 'object' && status.open === 'withAssistant' ? 1 : 0,
  // A held wait has a column of its own, so that no list, count or alert meets it.
  waiting_since: holdsWait(status) ? null : context.waiting_since,
  held_since: holdsWait(status) ? context.waiting_since : null,
  snoozed_until: context.snoozed_until,
  assignee_id: context.assignee_id,
  assignee_name: context.assignee_name,
  handoff_reason: context.handoff_reason,
  suggested_sources: context.suggested_sources,
  burst_from: context.burst_from,
  burst_at: context.burst_at,
  is_local: context.is_local,
  asked_at: context.asked_at,
  read_up_to: context.read_up_to,
  unread_count: context.unread_count,
  edited_message_id: context.edited_message_id,
  edited_version: context.edited_version,
  undelivered_count: context.undelivered_count,
});

interface Step {
  state: State;
  life: ChatLife;
  isFirstReply: boolean;
}

/** XState's own `transition` builds such an actor for each step, which costs more than the step. */
const self = createActor(chatLifeMachine, { input: {} as Snapshot['context'] });
const ignore = (): void => undefined;
const INERT_SCOPE = {
  self,
  system: self.system,
  id: '',
  sessionId: '',
  logger: ignore,
  defer: ignore,
  emit: ignore,
  stopChild: ignore,
};

/** By state, of which there are only so many. */
const resolved = new Map<string, Snapshot>();

function snapshotIn(value: State): Snapshot {
  const key = JSON.stringify(value);
  const context = {} as Snapshot['context'];
  if (!resolved.has(key)) resolved.set(key, chatLifeMachine.resolveState({ value, context }));
  return resolved.get(key)!;
}

export function takeStep(chat: ChatRow, event: LifeEvent, now: number): Step {
  const context = { ...chat, waiting_since: chat.waiting_since ?? chat.held_since, now };
  const before = { ...snapshotIn(stateOf(chat)), context };
  let isFirstReply = false;
  const after = chatLifeMachine.transition(before, event, {
    ...INERT_SCOPE,
    actionExecutor: ({ type }) => void (isFirstReply ||= type === 'reportFirstReply'),
  });
  return { state: after.value, life: lifeOf(after.value, after.context), isFirstReply };
}
