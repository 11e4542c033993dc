import type { PushObstacle, PushPort, PushSettings } from '../../../src/client/model/ports/push';
import type { PushOutcome } from '../../../src/contract/push';
import { fakeRequests } from './fake-requests';

export const somePushSettings = (fields: Partial<PushSettings> = {}): PushSettings => ({
  publicKey: 'key',
  isOn: false,
  obstacle: null,
  isOwner: true,
  timezone: 'Europe/Moscow',
  preferences: {
    wait: true,
    order: true,
    handover: true,
    snooze: true,
    overdueMinutes: 15,
    quietHours: null,
  },
  ...fields,
});

export function fakePush() {
  const read = fakeRequests<[], PushSettings | null>('readPush');
  const turnOn = fakeRequests<[publicKey: string], PushObstacle | null>('turnOn');
  const turnOff = fakeRequests<[], void>('turnOff');
  const change = fakeRequests<[object], void>('changePush');
  const sendTest = fakeRequests<[], PushOutcome>('sendTest');
  const port: PushPort = {
    read: read.call,
    turnOn: turnOn.call,
    turnOff: turnOff.call,
    change: change.call,
    sendTest: sendTest.call,
  };
  return { port, read, turnOn, turnOff, change, sendTest };
}
