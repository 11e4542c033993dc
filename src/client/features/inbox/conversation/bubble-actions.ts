import { createContext } from 'react';

/** What a bubble may ask of its conversation. */
export const BubbleActions = createContext<{
  onOpenPhoto?: (url: string) => void;
  onResend?: (messageId: string) => void;
}>({});
