/** The usual extension of what the bytes are, whatever their sender calls them. */
export async function formatOf(bytes: Buffer): Promise<string> {
  const { fileTypeFromBuffer } = await import('file-type');
  return (await fileTypeFromBuffer(bytes))?.ext ?? '';
}
