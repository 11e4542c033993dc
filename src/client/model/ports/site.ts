export interface SitePort {
  /** The origin that customers reach the server at, as far as is known. */
  address: string;
  /** Rejects where the browser keeps the clipboard closed, as it does over plain HTTP. */
  copy(text: string): Promise<void>;
}
