import { assign, enqueueActions, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../browser/parent';
import type { Role } from '../../../contract/session';
import { withOutput } from '../../model/actors';
import { failureOf, type Failure } from '../../model/failure';
import type { WholeShop } from '../../model/ports/settings';
import type { Account } from '../../model/ports/staff';
import type { Section } from '../../model/route';
import { createOrderTakingMachine, type OrderTakingRef } from './assistant/order-taking.machine';
import { phrasesForm, synonymsForm } from './assistant/wording-forms';
import { createConnectionsMachine, type ConnectionsRef } from './channels/connections.machine';
import { createDataMachine, type DataRef } from './data/data.machine';
import {
  createShopFormMachine,
  type InSettings,
  type ShopFormRef,
  type ShopFormReport,
} from './shop-form.machine';
import {
  deliveryForm,
  hoursForm,
  nameForm,
  specialDaysForm,
  type FieldsOf,
} from './shop/shop-forms';
import { createStaffMachine, type StaffRef, type StaffReport } from './staff/staff.machine';
import { createEmbedLineMachine, type EmbedLineRef } from './site/embed-line.machine';
import { widgetForm } from './site/widget-form';

/** Who is signed in may have changed. */
export type SettingsReport = { type: 'account.changed' };

interface Input {
  parent: Parent<SettingsReport>;
  section: Section | undefined;
}

interface Loaded {
  shop: WholeShop;
  role: Role;
  /** Who is signed in. */
  account: Account | null;
}

interface Context extends Input {
  loaded: Loaded | null;
  failure: Failure | null;
  connections: ConnectionsRef;
  staff: StaffRef;
  data: DataRef;
  forms: {
    name: ShopFormRef<FieldsOf<typeof nameForm>>;
    hours: ShopFormRef<FieldsOf<typeof hoursForm>>;
    specialDays: ShopFormRef<FieldsOf<typeof specialDaysForm>>;
    delivery: ShopFormRef<FieldsOf<typeof deliveryForm>>;
    phrases: ShopFormRef<FieldsOf<typeof phrasesForm>>;
    synonyms: ShopFormRef<FieldsOf<typeof synonymsForm>>;
    widget: ShopFormRef<FieldsOf<typeof widgetForm>>;
  };
  embedLine: EmbedLineRef;
  orderTaking: OrderTakingRef;
}

type Event =
  | { type: 'settings.show'; section: Section | undefined }
  | { type: 'settings.hide' | 'settings.refresh' | 'settings.retry' | 'settings.close' }
  | StaffReport
  | ShopFormReport;

/**
 * Owns the shop's settings as they were last read, and the section that is shown. Its forms live as
 * long as it does, so a draft outlasts a look at another section or a chat.
 */
export const createSettingsMachine = (ports: InSettings) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      read: fromPromise<Loaded>(async ({ signal }) => {
        const [shop, { operator }] = await Promise.all([
          ports.settings.shop.read(signal),
          ports.extended.session.read(signal),
        ]);
        // Until there is an account, this computer is the owner.
        return { shop, role: operator?.role ?? 'owner', account: operator };
      }),
      connections: createConnectionsMachine(ports),
      staff: createStaffMachine(ports),
      data: createDataMachine(ports),
      nameForm: createShopFormMachine(ports, nameForm),
      hoursForm: createShopFormMachine(ports, hoursForm),
      specialDaysForm: createShopFormMachine(ports, specialDaysForm),
      deliveryForm: createShopFormMachine(ports, deliveryForm),
      phrasesForm: createShopFormMachine(ports, phrasesForm),
      synonymsForm: createShopFormMachine(ports, synonymsForm),
      widgetForm: createShopFormMachine(ports, widgetForm),
      orderTaking: createOrderTakingMachine(ports.settings.shop),
      embedLine: createEmbedLineMachine(ports.settings.site),
    },
    actions: {
      tellConnections: sendTo('connections', ({ context: { section } }, isShown: boolean) => {
        const hasThem = isShown && (section === 'channels' || section === 'assistant');
        return { type: hasThem ? 'connections.show' : 'connections.hide' };
      }),
      takeLoaded: assign((_, loaded: Loaded) => ({ loaded, failure: null })),
      readSection: enqueueActions(({ context: { section, loaded, staff, data }, enqueue }) => {
        if (section === 'staff') enqueue.sendTo(staff, { type: 'section.read' });
        if (section === 'data' && loaded?.role === 'owner')
          enqueue.sendTo(data, { type: 'section.read' });
      }),
      reportAccount: sendTo(({ context }) => context.parent, { type: 'account.changed' }),
      takeShop: assign(({ context: { loaded } }, shop: WholeShop) => ({
        loaded: loaded && { ...loaded, shop },
      })),
    },
  }).createMachine({
    id: 'settings',
    context: ({ input, spawn, self }) => {
      const options = { input: { parent: self } };
      const forms = {
        name: spawn('nameForm', { id: 'name', ...options }),
        hours: spawn('hoursForm', { id: 'hours', ...options }),
        specialDays: spawn('specialDaysForm', { id: 'specialDays', ...options }),
        delivery: spawn('deliveryForm', { id: 'delivery', ...options }),
        phrases: spawn('phrasesForm', { id: 'phrases', ...options }),
        synonyms: spawn('synonymsForm', { id: 'synonyms', ...options }),
        widget: spawn('widgetForm', { id: 'widget', ...options }),
      };
      return {
        ...input,
        loaded: null,
        failure: null,
        forms,
        connections: spawn('connections', { id: 'connections' }),
        staff: spawn('staff', { id: 'staff', ...options }),
        data: spawn('data', { id: 'data' }),
        embedLine: spawn('embedLine', { id: 'embedLine' }),
        orderTaking: spawn('orderTaking', { id: 'orderTaking', ...options }),
      };
    },
    on: {
      'settings.show': {
        target: '.reading',
        actions: assign({ section: ({ event }) => event.section }),
      },
      'settings.hide': '.hidden',
      'account.changed': { target: '.reading', actions: 'reportAccount' },
      // It cancels a read, whose reply could be older.
      'shop.saved': {
        target: '.idle',
        actions: { type: 'takeShop', params: ({ event }) => event.shop },
      },
    },
    initial: 'reading',
    states: {
      reading: {
        entry: { type: 'tellConnections', params: true },
        invoke: {
          id: 'read',
          src: 'read',
          onDone: { target: 'idle', actions: [withOutput('takeLoaded'), 'readSection'] },
          onError: {
            target: 'failed',
            actions: [assign({ failure: ({ event }) => failureOf(event.error) }), 'readSection'],
          },
        },
        on: { 'settings.refresh': { target: 'reading', reenter: true } },
      },
      idle: { on: { 'settings.refresh': 'reading' } },
      failed: { on: { 'settings.retry': 'reading', 'settings.refresh': 'reading' } },
      hidden: { entry: { type: 'tellConnections', params: false } },
    },
  });

export type SettingsMachine = ReturnType<typeof createSettingsMachine>;
export type SettingsRef = ActorRefFrom<SettingsMachine>;
