import type { AnyStateMachine } from 'xstate';
import { handlersOf, nodesOf } from './definition';
import type { FoundMachine } from './find-machines';
import { eventLabel, statechartOf } from './statechart';

const INTRODUCTION = `# Machines

\`npm run docs:machines\` writes this page from every \`*.machine.ts\` under \`src\`, and a test fails when it is stale. To watch the machines run, see [the inspector](inspector.md).

An arrow reads \`event [guard]\`; one with only a guard is taken as soon as that holds. An arrow from \`any state\` applies throughout the box that holds it, or to the whole machine. Events that can be handled without a change of state are listed under the chart.`;

const code = (words: string[]): string => words.map((word) => `\`${word}\``).join(', ');

/** `inbox` for the features' machines, `app` and `site-chat` for the others. */
const partOf = ({ file }: FoundMachine): string =>
  file.replace(/^client\/(features\/)?/, '').replace(/\/.*/, '');

const titleOf = (found: FoundMachine): string => `${partOf(found)}/${found.machine.id}`;

const anchorOf = (title: string): string => title.toLowerCase().replace(/[^\w-]/g, '');

function factsOf({ root, implementations }: AnyStateMachine): string[] {
  const actors = Object.keys(implementations.actors);
  const inPlace = nodesOf(root).flatMap((node) => {
    const events = handlersOf(node)
      .filter(([, branches]) => branches.some(({ target }) => !target))
      .map(([type]) => eventLabel(node, type) || 'always');
    const where = node === root ? 'any state' : code([node.path.join('.')]);
    return events.length > 0 ? [`- In ${where}: ${code(events)}`] : [];
  });
  return actors.length > 0 ? [`- Children: ${code(actors)}`, ...inPlace] : inPlace;
}

const sectionOf = (found: FoundMachine): string[] => [
  `## ${titleOf(found)}`,
  `${found.note} ([source](../src/${found.file}))`,
  `\`\`\`mermaid\n${statechartOf(found.machine)}\n\`\`\``,
  factsOf(found.machine).join('\n'),
];

/** The text of `docs/machines.md`, before formatting. */
export function pageOf(machines: FoundMachine[]): string {
  const depthOf = ({ file }: FoundMachine) => file.split('/').length;
  const parts = [...new Set(machines.map(partOf))].map((part) => ({
    part,
    members: machines
      .filter((found) => partOf(found) === part)
      .sort((a, b) => depthOf(a) - depthOf(b)),
  }));
  const linkTo = (found: FoundMachine) => `[${found.machine.id}](#${anchorOf(titleOf(found))})`;
  const contents = parts.map(({ part, members }) => `- ${part}: ${members.map(linkTo).join(', ')}`);
  const sections = parts.flatMap(({ members }) => members.flatMap(sectionOf));
  return [INTRODUCTION, contents.join('\n'), ...sections].join('\n\n');
}
