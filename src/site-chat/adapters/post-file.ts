/** A large photo on a slow line may take any time, so only standing still counts as a failure. */
const STALL_LIMIT_MS = 60_000;

interface Post {
  token: string;
  file: Blob;
  onProgress(progress: number): void;
  signal: AbortSignal;
}

/** Uses XMLHttpRequest, as `fetch` reports no upload progress. Rejects when no reply comes. */
export function postFile(
  url: string,
  { token, file, onProgress, signal }: Post,
): Promise<{ isOk: boolean; reply: unknown }> {
  return new Promise((resolve, reject) => {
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
      if (request.status === 0) reject(new Error('No reply'));
      else resolve({ isOk: request.status < 300, reply: request.response });
    };
    const form = new FormData();
    form.append('file', file);
    request.open('POST', url);
    request.responseType = 'json';
    request.setRequestHeader('Authorization', `Bearer ${token}`);
    request.send(form);
  });
}
