/** A large photo on a slow line may take any time, so only standing still counts as a failure. */
const STALL_LIMIT_MS = 60_000;

export interface UploadWatch {
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress: (share: number) => void;
}

/** Uses XMLHttpRequest, as `fetch` reports no upload progress. Rejects only when no reply comes. */
export const postFile = (
  url: string,
  file: Blob,
  { signal, onProgress }: UploadWatch,
  headers: Record<string, string> = {},
): Promise<{ status: number; statusText: string; text: string }> =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    let deadline = setTimeout(abort, STALL_LIMIT_MS);
    signal.addEventListener('abort', abort);
    request.upload.onprogress = ({ loaded, total }) => {
      clearTimeout(deadline);
      deadline = setTimeout(abort, STALL_LIMIT_MS);
      if (total > 0) onProgress(loaded / total);
    };
    request.onloadend = () => {
      clearTimeout(deadline);
      const { status, statusText, responseText: text } = request;
      if (status === 0) reject(new Error('No reply'));
      else resolve({ status, statusText, text });
    };
    const form = new FormData();
    form.append('file', file);
    request.open('POST', url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.send(form);
  });
