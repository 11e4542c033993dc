// The package has no types. This is the part of it that we use.
declare module 'web-push' {
  interface VapidKeys {
    publicKey: string;
    privateKey: string;
  }

  export function generateVAPIDKeys(): VapidKeys;

  export function generateRequestDetails(
    subscription: { endpoint: string; keys: { p256dh: string; auth: string } },
    payload: string,
    options: {
      vapidDetails: VapidKeys & { subject: string };
      TTL: number;
      urgency: 'high';
      topic: string;
    },
  ): { endpoint: string; headers: Record<string, string>; body: Buffer };
}
