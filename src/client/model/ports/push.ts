import type { PushOutcome, PushPreferences, WirePush } from '../../../contract/push';

/** Why this browser cannot take pushes. */
export type PushObstacle = 'insecure' | 'notInstalled' | 'unsupported' | 'denied' | 'noService';

export interface PushSettings extends Omit<WirePush, 'endpoint'> {
  /** Whether the server and this browser both hold the same subscription. */
  isOn: boolean;
  obstacle: PushObstacle | null;
}

/** Web Push on this device, and what its operator wants to hear. Rejects with a `RequestError`. */
export interface PushPort {
  /** Null until the shop has accounts. */
  read(signal: AbortSignal): Promise<PushSettings | null>;
  /** Call within a tap, since it asks for permission. Resolves to what prevented it, if anything. */
  turnOn(publicKey: string): Promise<PushObstacle | null>;
  turnOff(): Promise<void>;
  /** Calls reach the server in their order. */
  change(preferences: Partial<PushPreferences>): Promise<void>;
  sendTest(): Promise<PushOutcome>;
}
