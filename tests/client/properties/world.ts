import type { AnyActorRef } from 'xstate';
import { listOf } from '../../../src/client/model/paging.machine';
import { fakeBrowser } from '../../support/client/fake-browser';
import type { Setting } from '../../support/client/fake-ports';
import { startApp } from '../../support/client/start-app';
import { modelServer } from './model-server';
import { network } from './network';

/** A message that the operator has submitted, and what they have done about it since. */
interface Said {
  chatId: string;
  operator: string;
  /** It was typed in the other tab, or that tab has had it too. */
  isElsewhere?: boolean;
  /** The texts that had been on the screen when it was typed. */
  seen: ReadonlySet<string>;
  /** Whether its writer was told, as they deleted it, that it may arrive all the same. */
  discarded?: 'warned' | 'silently';
  /** It was shown as needing a press, so later replies were free to pass it. */
  hasLeftQueue?: boolean;
  /** Presses of «Повторить» under «Неизвестно, отправлено ли». */
  warnedRetries: number;
}

/** An actor and all below it, each by its path of ids. */
export function treeOf(actor: AnyActorRef, path = 'app'): [string, AnyActorRef][] {
  const children = Object.entries<AnyActorRef>(actor.getSnapshot().children ?? {});
  return [[path, actor], ...children.flatMap(([id, child]) => treeOf(child, `${path}/${id}`))];
}

type Tab = ReturnType<typeof startApp>;

export const OPERATORS = ['1', '2'];
const ROWS_IN_VIEW = 2;

/** One browser, the server, the network between them, and a record of what was typed and shown. */
export class World {
  readonly server;
  readonly network;
  readonly browser = fakeBrowser();
  /** The one that the operator looks at. */
  tab;
  otherTab: Tab | null = null;
  /** Who is signed in, and at the keyboard. */
  operator = '1';
  /** The row at the top of the view, or null while it follows the end. */
  scrolledTo: number | null = null;
  /** By text, in the order typed. */
  readonly said = new Map<string, Said>();
  readonly seen = new Set<string>();
  /** The chat of each note that has been typed, by its text. */
  readonly notes = new Map<string, string>();
  /** Every actor of every tab so far, running or not. */
  readonly actors = new Set<AnyActorRef>();
  /** The texts that each history has had on the screen. */
  readonly shown = new WeakMap<AnyActorRef, string[]>();
  private readonly draftsByOperator = new Map(
    OPERATORS.map((id) => [id, new Map<string, string>()]),
  );
  private texts = 0;

  constructor(readonly setting: Setting) {
    this.server = modelServer(setting);
    this.network = network(this.server, () => this.operator);
    this.browser.openStore('account').write('id', this.operator);
    this.tab = this.openTab();
  }

  get tabs() {
    return this.otherTab ? [this.tab, this.otherTab] : [this.tab];
  }

  /** The present operator's, by chat id. */
  get drafts() {
    return this.draftsByOperator.get(this.operator)!;
  }

  reload() {
    this.closeTab(this.tab);
    this.tab = this.openTab();
  }

  toggleOtherTab() {
    if (this.otherTab) this.closeTab(this.otherTab);
    this.otherTab = this.otherTab ? null : this.openTab();
  }

  /** The other tab shares the new cookie at once, and learns whose it is only when it has asked. */
  async signIn(operator: string) {
    if (this.setting === 'basic') return;
    this.network.inFlight();
    this.operator = operator;
    this.otherTab?.doubtSession();
    await this.tab.signInAs(operator);
  }

  /** Does what the view does. A message counts as seen with any below it, and an edit only by itself. */
  draw() {
    if (this.openChatId() === null) return;
    const rows = listOf(this.tab.messages()).items.toReversed();
    const end = Math.min((this.scrolledTo ?? Infinity) + ROWS_IN_VIEW, rows.length);
    const inView = rows.slice(Math.max(end - ROWS_IN_VIEW, 0), end);
    this.tab.see(inView);
    if (!this.tab.ports.page.isVisible()) return;
    for (const { content } of inView) this.seen.add(content);
    for (const { content, earlierContents } of rows.slice(0, end)) {
      this.seen.add(earlierContents?.[0] ?? content);
    }
  }

  noteSaid(text: string, chatId: string) {
    this.said.set(text, {
      chatId,
      operator: this.operator,
      seen: new Set(this.seen),
      warnedRetries: 0,
    });
  }

  /** Like no other, and it names its chat. */
  newText(chatId: string) {
    return `${chatId}: ${++this.texts}`;
  }

  openChatId() {
    return this.tab.inbox().chatSelection.getSnapshot().context.chatId;
  }

  private closeTab(tab: Tab) {
    this.network.unplug(tab);
    tab.stop();
  }

  private openTab() {
    const tab = startApp(this.setting, this.browser);
    this.network.plugIn(tab);
    for (const [, actor] of treeOf(tab.actor)) this.actors.add(actor);
    tab.actor.system.inspect(({ type, actorRef }) => {
      if (type === '@xstate.actor') this.actors.add(actorRef as AnyActorRef);
    });
    return tab;
  }
}
