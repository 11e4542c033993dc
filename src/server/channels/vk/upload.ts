// VK takes a file in three steps: it names a server, the server gives a receipt, and VK saves that.
import { z } from 'zod';
import { MessengerFault, type OutgoingFile } from '../messenger';
import type { Transport } from '../transport/transport';
import { fileForm, postForm } from '../transport/uploads';
import { VkRefusal, type VkApi } from './api';

interface Dialog {
  api: VkApi;
  transport: Transport;
  peer: string;
  signal: AbortSignal;
}

const NO_RIGHT = [7, 15];
/** As VK's own form names them. */
const RIGHTS = { photo: 'фотографии', document: 'документы' };

const uploadServer = z.object({ upload_url: z.string() });
const photoReceipt = z.object({
  server: z.number().transform(String),
  // This is how the upload server says that it took no photo.
  photo: z.string().refine((it) => it !== '' && it !== '[]'),
  hash: z.string(),
});
const documentReceipt = z.object({ file: z.string().min(1) });
const saved = z
  .object({ owner_id: z.number(), id: z.number(), access_key: z.string().optional() })
  .transform(({ owner_id, id, access_key }) =>
    [owner_id, id, access_key].filter(Boolean).join('_'),
  );

async function post<Receipt>(
  { transport, signal }: Dialog,
  { upload_url }: z.infer<typeof uploadServer>,
  form: FormData,
  schema: z.ZodType<Receipt>,
): Promise<Receipt> {
  const receipt = schema.safeParse(await postForm(transport, upload_url, form, signal)).data;
  if (!receipt) throw new MessengerFault('refused', 'ВКонтакте не принимает этот файл.');
  return receipt;
}

async function uploadPhoto(dialog: Dialog, file: OutgoingFile): Promise<string> {
  const { api, peer: peer_id } = dialog;
  const server = await api('photos.getMessagesUploadServer', { peer_id }, uploadServer, dialog);
  const receipt = await post(dialog, server, fileForm('photo', file), photoReceipt);
  const [id] = await api(
    'photos.saveMessagesPhoto',
    receipt,
    z.tuple([saved], z.unknown()),
    dialog,
  );
  return `photo${id}`;
}

async function uploadDocument(dialog: Dialog, file: OutgoingFile): Promise<string> {
  const { api, peer: peer_id } = dialog;
  const server = await api(
    'docs.getMessagesUploadServer',
    { type: 'doc', peer_id },
    uploadServer,
    dialog,
  );
  const receipt = await post(dialog, server, fileForm('file', file), documentReceipt);
  const { doc } = await api(
    'docs.save',
    { ...receipt, title: file.name },
    z.object({ doc: saved }),
    dialog,
  );
  return `doc${doc}`;
}

/** Resolves to the file's name in a message's `attachment`. */
export async function uploadToVk(dialog: Dialog, file: OutgoingFile): Promise<string> {
  try {
    return await (file.kind === 'photo' ? uploadPhoto : uploadDocument)(dialog, file);
  } catch (error) {
    if (!(error instanceof VkRefusal && NO_RIGHT.includes(error.code))) throw error;
    throw new MessengerFault(
      'refused',
      `Ключу ВКонтакте не разрешены ${RIGHTS[file.kind]}. Создайте ключ с этим правом и подключите его.`,
    );
  }
}
