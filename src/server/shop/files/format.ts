/** The usual extension of what the bytes are, whatever their sender calls them. */
export async function formatOf(bytes: Buffer): Promise<string> {
  const { fileTypeFromBuffer } = await import('file-type');
  // It throws on an archive whose first entry is broken.
  return (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext ?? '';
}
