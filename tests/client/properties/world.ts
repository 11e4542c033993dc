import type { AnyActorRef } from 'xstate';
import type { Setting } from '../../support/client/fake-ports';
import { startApp } from '../../support/client/start-app';
import { modelServer } from './model-server';
import { network } from './network';

/** A message that the operator has submitted, and what they have done about it since. */
interface Said {
  chatId: string;
  isDiscarded: boolean;
  /** Presses of «Повторить» under «Неизвестно, отправлено ли». */
  warnedRetries: number;
}

/** An actor and all below it, each by its path of ids. */
export function treeOf(actor: AnyActorRef, path = 'app'): [string, AnyActorRef][] {
  const children = Object.entries<AnyActorRef>(actor.getSnapshot().children ?? {});
  return [[path, actor], ...children.flatMap(([id, child]) => treeOf(child, `${path}/${id}`))];
}

/** One operator's tab, the server, the network between them, and a record of what was typed. */
export class World {
  readonly server;
  readonly network;
  tab;
  /** By text. */
  readonly said = new Map<string, Said>();
  /** By chat id. */
  readonly drafts = new Map<string, string>();
  /** Every actor of every tab so far, running or not. */
  readonly actors = new Set<AnyActorRef>();
  /** The texts that each history has had on the screen. */
  readonly shown = new WeakMap<AnyActorRef, string[]>();
  private texts = 0;

  constructor(readonly setting: Setting) {
    this.server = modelServer(setting);
    this.network = network(this.server);
    this.tab = this.watch(startApp(setting));
  }

  reload() {
    this.tab.stop();
    this.tab = this.watch(startApp(this.setting, this.tab.browser));
  }

  /** Like no other, and it names its chat. */
  newText(chatId: string) {
    return `${chatId}: ${++this.texts}`;
  }

  openChatId() {
    return this.tab.inbox().chatSelection.getSnapshot().context.chatId;
  }

  private watch(tab: ReturnType<typeof startApp>) {
    this.network.plugIn(tab);
    for (const [, actor] of treeOf(tab.actor)) this.actors.add(actor);
    tab.actor.system.inspect(({ type, actorRef }) => {
      if (type === '@xstate.actor') this.actors.add(actorRef as AnyActorRef);
    });
    return tab;
  }
}
