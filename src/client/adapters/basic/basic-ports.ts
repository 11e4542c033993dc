import type { ServerPorts } from '../../model/ports/ports';
import { withDemoChats } from '../demo/demo-chats';
import { createHttp } from '../http/http';
import { createBasicChats } from './basic-chats';
import { createMemoryGuide } from './memory-guide';

/** Basic, which turns into Demo when no server answers. */
export const createBasicPorts = (apiBase: string, now: () => number): ServerPorts => ({
  ...withDemoChats(createBasicChats(createHttp(apiBase)), now),
  guide: createMemoryGuide(),
});
