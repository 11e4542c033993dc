import { createStaticSite, listen } from './static-site.js';

/**
 * The app with no server behind it. Calls to the API get no HTTP reply at all, which is how the
 * app tells an absent server from a failing one.
 * @param {string} folder
 * @returns {import('fastify').FastifyInstance}
 */
export function createDemoSite(folder) {
  return createStaticSite(folder, 'index.html').addHook('onRequest', async (request, reply) => {
    if (!/^\/api([/?]|$)/.test(request.url)) return;
    reply.hijack();
    request.socket.destroy();
  });
}

/** @type {(folder: string) => Promise<void>} */
export const serveDemo = async (folder) => {
  console.log(`Прилавок, демо без сервера: ${await listen(createDemoSite(folder))}`);
};
