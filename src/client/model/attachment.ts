import type { WireAttachment } from '../../contract/attachment';

export type Attachment = WireAttachment;
