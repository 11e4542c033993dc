import type { Gap } from '../../../src/contract/shop';
import { createMemoryGuide } from '../../../src/client/adapters/basic/memory-guide';
import { openWritten } from '../../../src/client/adapters/browser/written';
import { withDemoChats } from '../../../src/client/adapters/demo/demo-chats';
import type { Analytics } from '../../../src/client/model/analytics';
import type { Chat, ChatDetails } from '../../../src/client/model/chat';
import type { Message, NoteDraft, OutgoingMessage, Seen } from '../../../src/client/model/message';
import type { Page } from '../../../src/client/model/paged-list';
import type { Toast } from '../../../src/client/model/ports/browser';
import type {
  Connection,
  ConnectionFields,
  ModelCheck,
} from '../../../src/client/model/ports/connections';
import type { Insights, Preview, Statement } from '../../../src/client/model/ports/guide';
import type {
  ImportChoices,
  ImportPreview,
  ImportProgress,
  ImportResult,
  ImportRow,
  LastImport,
  UndoResult,
} from '../../../src/client/model/ports/imports';
import type {
  Customer,
  Order,
  OrderEdit,
  OrdersOverview,
  OrdersPort,
  ToldOrder,
} from '../../../src/client/model/ports/orders';
import type { Attachment } from '../../../src/client/model/attachment';
import type { UploadWatch } from '../../../src/browser/post-file';
import type { ExtendedPorts, Ports } from '../../../src/client/model/ports/ports';
import type {
  Bulk,
  BulkPreview,
  Categories,
  Product,
  ProductsPort,
} from '../../../src/client/model/ports/products';
import type { SettingsPorts, WholeShop } from '../../../src/client/model/ports/settings';
import type { Backup, DataFacts } from '../../../src/client/model/ports/data';
import type { Account } from '../../../src/client/model/ports/staff';
import type { Credentials, Session } from '../../../src/client/model/ports/shop';
import type { ChatChange } from '../../../src/client/model/ports/teamwork';
import type { Shop } from '../../../src/client/model/shop';
import { NOW } from './builders';
import { fakeAlerts } from './fake-alerts';
import { fakeBrowser, fakePage, type FakeBrowser } from './fake-browser';
import { FakeClock } from './fake-clock';
import { fakePush } from './fake-push';
import { fakeRequests } from './fake-requests';
import { fakeRouter } from './fake-router';
import { fakeSocket } from './fake-socket';

/** Demo is Basic whose list request gets no reply. */
export type Setting = 'basic' | 'extended';

type Cursor = string | null;

const fakeServer = () => ({
  list: fakeRequests<[page: Cursor], Page<Chat>>('list'),
  details: fakeRequests<[chatId: string], ChatDetails>('details'),
  setAi: fakeRequests<[chatId: string, aiEnabled: boolean], Chat | null>('setAi'),
  messages: fakeRequests<[chatId: string, page: Cursor], Page<Message>>('messages'),
  send: fakeRequests<[OutgoingMessage], Message | null>('send'),
  find: fakeRequests<[query: string, page: Cursor], Page<Chat>>('find'),
  markRead: fakeRequests<[chatId: string, seen: Seen], Chat>('markRead'),
  analytics: fakeRequests<[days: number], Analytics>('analytics'),
  resume: fakeRequests<[chatId: string], Chat>('resume'),
  setAssistant: fakeRequests<[isEnabled: boolean], Shop>('setAssistant'),
  preview: fakeRequests<[{ text: string; conversationId?: string }], Preview>('preview'),
  insights: fakeRequests<[], Insights>('insights'),
  dismiss: fakeRequests<[id: string], void>('dismiss'),
  dismissConflict: fakeRequests<[id: string], void>('dismissConflict'),
  suggestReplaced: fakeRequests<[draft: object], string[]>('suggestReplaced'),
  oldFigures: fakeRequests<[edit: object], Statement[]>('oldFigures'),
  waiting: fakeRequests<[page: Cursor], Page<Chat>>('waiting'),
  edit: fakeRequests<[chatId: string, fields: object, version: number | null], Chat | null>('edit'),
  dismissWait: fakeRequests<[chatId: string, seen: Seen], Chat>('dismissWait'),
  listView: fakeRequests<[filter: object, page: Cursor], Page<Chat>>('listView'),
  tags: fakeRequests<[], string[]>('tags'),
  changeChat: fakeRequests<[chatId: string, ChatChange], Chat>('changeChat'),
  closeChats: fakeRequests<[chats: readonly object[]], Chat[]>('closeChats'),
  addNote: fakeRequests<[chatId: string, NoteDraft, operatorId: string | null], Message>('addNote'),
  erase: fakeRequests<[chatId: string], void>('erase'),
  manyMessages: fakeRequests<[chatId: string, page: Cursor], Page<Message>>('manyMessages'),
  resend: fakeRequests<[messageId: string], Message>('resend'),
  dismissReply: fakeRequests<[messageId: string], Message>('dismissReply'),
  upload: fakeRequests<[chatId: string, image: Blob, watch: UploadWatch], Attachment>('upload'),
  uploadImport: fakeRequests<[Blob | string, UploadWatch], ImportPreview>('uploadImport'),
  choose: fakeRequests<[id: string, ImportChoices], ImportPreview>('choose'),
  importRows: fakeRequests<[id: string, list: string, page: Cursor], Page<ImportRow>>('importRows'),
  applyImport: fakeRequests<[id: string, ImportChoices], ImportResult>('applyImport'),
  importProgress: fakeRequests<[id: string], ImportProgress>('importProgress'),
  lastImport: fakeRequests<[], LastImport>('lastImport'),
  undoImport: fakeRequests<[id: string], UndoResult>('undoImport'),
  download: fakeRequests<[spreadsheet: string], void>('download'),
  readSession: fakeRequests<[], Session>('readSession'),
  signIn: fakeRequests<[Credentials], Session>('signIn'),
  signOut: fakeRequests<[], void>('signOut'),
  readShop: fakeRequests<[], Shop>('readShop'),
  removeSamples: fakeRequests<[], Shop>('removeSamples'),
  hideChecklist: fakeRequests<[], Shop>('hideChecklist'),
  dismissGap: fakeRequests<[Gap], Shop>('dismissGap'),
  checkHealth: fakeRequests<[], unknown>('checkHealth'),
  connections: fakeRequests<[], Connection[]>('connections'),
  connect: fakeRequests<[name: string, ConnectionFields], Connection>('connect'),
  disconnect: fakeRequests<[name: string], Connection>('disconnect'),
  changePersonalAccount: fakeRequests<[change: object], Connection>('changePersonalAccount'),
  checkModel: fakeRequests<[], ModelCheck>('checkModel'),
  listStaff: fakeRequests<[], Account[]>('listStaff'),
  addAccount: fakeRequests<[object], Account>('addAccount'),
  changeAccount: fakeRequests<[id: string, object], Account>('changeAccount'),
  removeAccount: fakeRequests<[id: string], void>('removeAccount'),
  readData: fakeRequests<[], DataFacts>('readData'),
  prepareBackup: fakeRequests<[], Backup>('prepareBackup'),
  checkBackup: fakeRequests<[id: string], Backup>('checkBackup'),
  saveBackup: fakeRequests<[id: string], void>('saveBackup'),
  listProducts: fakeRequests<[query: object, page: Cursor], Page<Product>>('listProducts'),
  categories: fakeRequests<[], Categories>('categories'),
  readProduct: fakeRequests<[id: string], Product>('readProduct'),
  addProduct: fakeRequests<[object], Product>('addProduct'),
  changeProduct: fakeRequests<[id: string, object], Product>('changeProduct'),
  removeProduct: fakeRequests<[id: string], void>('removeProduct'),
  previewBulk: fakeRequests<[Bulk], BulkPreview>('previewBulk'),
  applyBulk: fakeRequests<[Bulk, revision: number], number>('applyBulk'),
  uploadProductPhoto: fakeRequests<[Blob], Attachment>('uploadProductPhoto'),
  copyPhoto: fakeRequests<[productId: string, chatId: string], Attachment>('copyPhoto'),
  listOrders: fakeRequests<[query: object, page: Cursor], Page<Order>>('listOrders'),
  overview: fakeRequests<[day: string], OrdersOverview>('overview'),
  readOrder: fakeRequests<[id: string], Order>('readOrder'),
  orderHistory: fakeRequests<[id: string, page: Cursor], Page<OrderEdit>>('orderHistory'),
  readFromChat: fakeRequests<[chatId: string], ToldOrder>('readFromChat'),
  addOrder: fakeRequests<[object], Order>('addOrder'),
  changeOrder: fakeRequests<[id: string, object], Order>('changeOrder'),
  eraseFromOrder: fakeRequests<[id: string], void>('eraseFromOrder'),
  customer: fakeRequests<[chatId: string], Customer>('customer'),
  print: fakeRequests<[], void>('print'),
  copy: fakeRequests<[string], void>('copy'),
  readSettings: fakeRequests<[], WholeShop>('readSettings'),
  changeSettings: fakeRequests<[Partial<WholeShop>, number | null], WholeShop | null>(
    'changeSettings',
  ),
});

/** One tab's outside world. Pass another's `browser` for a second tab, or the same one reloaded. */
export function fakePorts(setting: Setting = 'basic', browser: FakeBrowser = fakeBrowser()) {
  const server = fakeServer();
  const socket = fakeSocket();
  const page = fakePage();
  const router = fakeRouter();
  const alerts = fakeAlerts();
  const push = fakePush();
  const clock = new FakeClock();
  const locks = browser.openLocks();
  const doubters = new Set<() => void>();
  const toasts: Toast[] = [];
  const now = () => NOW + clock.now();

  const chats = {
    deduplicates: setting === 'extended',
    list: server.list.call,
    details: server.details.call,
    setAi: server.setAi.call,
    messages: server.messages.call,
    send: server.send.call,
  };
  const settings: SettingsPorts = {
    connections: {
      list: server.connections.call,
      connect: server.connect.call,
      disconnect: server.disconnect.call,
      changeAccount: server.changePersonalAccount.call,
      checkModel: server.checkModel.call,
    },
    staff: {
      list: server.listStaff.call,
      add: server.addAccount.call,
      change: server.changeAccount.call,
      remove: server.removeAccount.call,
    },
    data: {
      read: server.readData.call,
      prepareBackup: server.prepareBackup.call,
      checkBackup: server.checkBackup.call,
      saveBackup: server.saveBackup.call,
    },
    shop: { read: server.readSettings.call, change: server.changeSettings.call },
    site: { address: 'https://chat.example.ru', copy: server.copy.call },
  };
  const products: ProductsPort = {
    list: server.listProducts.call,
    categories: server.categories.call,
    read: server.readProduct.call,
    add: server.addProduct.call,
    change: server.changeProduct.call,
    remove: server.removeProduct.call,
    previewBulk: server.previewBulk.call,
    applyBulk: server.applyBulk.call,
    uploadPhoto: server.uploadProductPhoto.call,
    copyPhoto: server.copyPhoto.call,
  };
  const orders: OrdersPort = {
    list: server.listOrders.call,
    overview: server.overview.call,
    read: server.readOrder.call,
    readFromChat: server.readFromChat.call,
    history: server.orderHistory.call,
    add: server.addOrder.call,
    change: server.changeOrder.call,
    eraseCustomer: server.eraseFromOrder.call,
    customer: server.customer.call,
    download: server.download.call,
    print: server.print.call,
  };
  const extended: ExtendedPorts = {
    loadOrders: async () => orders,
    loadProducts: async () => products,
    loadPush: async () => push.port,
    loadSettings: async () => settings,
    search: { find: server.find.call, manyMessages: server.manyMessages.call },
    analytics: { read: server.analytics.call },
    live: socket.port,
    insights: {
      preview: server.preview.call,
      read: server.insights.call,
      dismiss: server.dismiss.call,
      dismissConflict: server.dismissConflict.call,
      suggestReplaced: server.suggestReplaced.call,
      findOldFigures: server.oldFigures.call,
    },
    imports: {
      load: async () => ({
        upload: server.uploadImport.call,
        choose: server.choose.call,
        rows: server.importRows.call,
        apply: server.applyImport.call,
        progress: server.importProgress.call,
        last: server.lastImport.call,
        undo: server.undoImport.call,
      }),
      download: server.download.call,
    },
    photos: { upload: server.upload.call },
    loadTeamwork: async () => ({
      list: server.listView.call,
      tags: server.tags.call,
      staff: server.listStaff.call,
      change: server.changeChat.call,
      close: server.closeChats.call,
      addNote: server.addNote.call,
    }),
    team: {
      markRead: server.markRead.call,
      resume: server.resume.call,
      waiting: server.waiting.call,
      dismissWait: server.dismissWait.call,
      edit: server.edit.call,
      resend: server.resend.call,
      dismissReply: server.dismissReply.call,
      erase: server.erase.call,
    },
    shop: {
      setAssistant: server.setAssistant.call,
      read: server.readShop.call,
      removeSamples: server.removeSamples.call,
      hideChecklist: server.hideChecklist.call,
      dismissGap: server.dismissGap.call,
      checkHealth: server.checkHealth.call,
    },
    presence: { view: () => () => {} },
    session: {
      read: server.readSession.call,
      signIn: server.signIn.call,
      signOut: server.signOut.call,
      watchExpiry(listener) {
        doubters.add(listener);
        return () => void doubters.delete(listener);
      },
    },
  };
  const serverPorts = setting === 'basic' ? withDemoChats(chats, now) : { chats, extended };
  const ports: Ports & { settings: SettingsPorts; products: ProductsPort; orders: OrdersPort } = {
    orders,
    settings,
    products,
    ...serverPorts,
    guide: createMemoryGuide(),
    ...openWritten(browser.openStore, setting === 'extended'),
    withLock: locks.withLock,
    page: page.port,
    router: router.port,
    alerts: alerts.port,
    notify: (toast) => void toasts.push(toast),
    now,
    newId: browser.newId,
  };

  return {
    ports,
    extended,
    server,
    socket,
    page,
    router,
    alerts,
    push,
    clock,
    toasts,
    browser,
    /** As a 401 or a closed socket does. */
    doubtSession: () => doubters.forEach((listener) => listener()),
    releaseLocks: locks.close,
  };
}

export type Fakes = ReturnType<typeof fakePorts>;
