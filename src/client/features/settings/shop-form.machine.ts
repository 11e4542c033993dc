import { assertEvent, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../browser/parent';
import type { ShopSettings } from '../../../contract/shop-settings';
import { createEditorMachine, type EditorReport } from '../../model/editor.machine';
import type { InExtended, Ports } from '../../model/ports/ports';
import type { SettingsPorts, WholeShop } from '../../model/ports/settings';

export type InSettings = Ports & InExtended & { settings: SettingsPorts };

/** Some of the shop's settings, as they are typed. */
export interface ShopForm<Fields> {
  fieldsOf(shop: WholeShop): Fields;
  isValid(fields: Fields): boolean;
  changesOf(fields: Fields): Partial<ShopSettings>;
}

export type ShopFormReport = { type: 'shop.saved'; shop: WholeShop };

type Event = { type: 'form.edit'; shop: WholeShop } | EditorReport<WholeShop>;

/** One card of settings: shown, or being edited. It tells Settings what was saved. */
export const createShopFormMachine = <Fields extends object>(
  ports: InSettings,
  form: ShopForm<Fields>,
) =>
  setup({
    types: {
      input: {} as { parent: Parent<ShopFormReport> },
      context: {} as { parent: Parent<ShopFormReport> },
      events: {} as Event,
      children: {} as { editor: 'editor' },
    },
    actors: {
      editor: createEditorMachine<Fields, WholeShop>(ports, {
        isValid: form.isValid,
        async save({ fields, version }, signal) {
          const saved = await ports.settings.shop.change(form.changesOf(fields), version);
          if (saved) return { kind: 'saved', saved };
          const theirs = await ports.settings.shop.read(signal);
          return { kind: 'stale', theirs: form.fieldsOf(theirs), version: theirs.version };
        },
      }),
    },
    actions: {
      reportSave: sendTo(
        ({ context }) => context.parent,
        (_, shop: WholeShop): ShopFormReport => ({ type: 'shop.saved', shop }),
      ),
    },
  }).createMachine({
    id: 'shopForm',
    context: ({ input }) => input,
    initial: 'viewing',
    states: {
      viewing: { on: { 'form.edit': 'editing' } },
      editing: {
        invoke: {
          id: 'editor',
          src: 'editor',
          input: ({ event, self }) => {
            assertEvent(event, 'form.edit');
            const { shop } = event;
            return { parent: self, id: 'shop', version: shop.version, fields: form.fieldsOf(shop) };
          },
        },
        on: {
          'editor.saved': {
            target: 'viewing',
            actions: { type: 'reportSave', params: ({ event }) => event.saved },
          },
          'editor.discarded': 'viewing',
        },
      },
    },
  });

export type ShopFormRef<Fields extends object> = ActorRefFrom<
  ReturnType<typeof createShopFormMachine<Fields>>
>;
