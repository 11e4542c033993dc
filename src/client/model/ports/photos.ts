import type { Attachment } from '../attachment';

export interface UploadWatch {
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress: (share: number) => void;
}

export interface PhotosPort {
  /** Hands the server an image for a message still to be sent. Rejects with a `RequestError`. */
  upload(chatId: string, image: Blob, watch: UploadWatch): Promise<Attachment>;
}
