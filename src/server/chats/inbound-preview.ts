import type { WireMessage } from '../../contract/message';
import { previewOf } from '../files/attach';
import type { ChatRow } from './wire';

const LENGTH = 200;

/** What a chat keeps of its customer's last message, to show while they wait. */
export const inboundPreviewOf = (
  message: WireMessage,
): Pick<ChatRow, 'last_inbound_id' | 'last_inbound'> => ({
  last_inbound_id: message.position,
  last_inbound: [...previewOf(message).last_message].slice(0, LENGTH).join(''),
});
