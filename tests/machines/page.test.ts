import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { not, setup } from 'xstate';
import { statechartOf } from '../../src/tooling/machines/statechart';

test('docs/machines.md is what `npm run docs:machines` writes', () => {
  const folder = mkdtempSync(join(tmpdir(), 'prilavok-machines-'));
  const fresh = join(folder, 'machines.md');
  try {
    execFileSync(process.execPath, [
      '--import',
      'tsx',
      'src/tooling/machines/write-page.ts',
      fresh,
    ]);
    expect(readFileSync('docs/machines.md', 'utf8')).toBe(readFileSync(fresh, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test('a chart shows nesting, guards, timers and transitions from any state', () => {
  const machine = setup({ guards: { isLocked: () => true }, delays: { pause: 1 } }).createMachine({
    id: 'door',
    initial: 'shut',
    on: { 'door.remove': '.gone' },
    states: {
      shut: {
        on: { 'door.push': [{ guard: not('isLocked'), target: 'open' }, { target: 'shut' }] },
      },
      open: {
        after: { pause: 'shut' },
        on: { 'door.pull': 'shut' },
        initial: 'ajar',
        states: { ajar: {} },
      },
      gone: { type: 'final' },
    },
  });

  expect(statechartOf(machine)).toBe(`stateDiagram-v2
  state "shut" as s_shut
  state "open" as s_open {
    state "ajar" as s_open_ajar
    state "any state" as any_s_open
    [*] --> s_open_ajar
  }
  state "gone" as s_gone
  s_gone --> [*]
  state "any state" as any_s
  [*] --> s_shut
  any_s --> s_gone: door.remove
  s_shut --> s_open_ajar: door.push [not(isLocked)]
  s_shut --> s_shut: door.push [else]
  any_s_open --> s_shut: door.pull<br>after pause`);
});
