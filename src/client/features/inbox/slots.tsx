import { createContext, type ReactNode } from 'react';

/** The places on the Chats screen that the app fills with parts of other features. */
export interface Slots {
  /** Beside the product's title. */
  listTools?: ReactNode;
  /** Above the list. */
  listLead?: ReactNode;
  /** What to do about having no chats. */
  noChats?: ReactNode;
  /** Where the conversation would be, while none is open. */
  welcome?: ReactNode;
  /** At the end of the conversation's header. */
  chatTools?: ReactNode;
  /** Beside an open conversation. */
  panel?: ReactNode;
  /** Whether that shows the chat's id, which the header then leaves out. */
  hasCustomerPanel?: boolean;
  /** Under an assistant's answer: the Guide entries it came from. */
  sources?: (ids: readonly string[]) => ReactNode;
  /** And the products that it presents. */
  products?: (ids: readonly string[]) => ReactNode;
  /** In every chat, whatever its switch and its pause. */
  isAssistantStopped?: boolean;
  /** Above the composer: the Guide entries offered as a draft. */
  suggestion?: (ids: readonly string[]) => ReactNode;
  /** Only an owner is offered to erase a chat. */
  isOwner?: boolean;
  onSaveAsExample?: (example: { query: string; response: string }) => void;
}

export const SlotsContext = createContext<Slots>({});
