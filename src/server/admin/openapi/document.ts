import swagger from '@fastify/swagger';
import Fastify, { type FastifySchema, type RouteOptions } from 'fastify';
import {
  createJsonSchemaTransform,
  createJsonSchemaTransformObject,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireChat, wireChatDetails } from '../../../contract/chat';
import { wireFailure } from '../../../contract/failure';
import { wireMessage } from '../../../contract/message';
import { siteMessage } from '../../../contract/site';

const NAMED_SCHEMAS = {
  Failure: wireFailure,
  Chat: wireChat,
  ChatDetails: wireChatDetails,
  Message: wireMessage,
  SiteMessage: siteMessage,
};

function securityOf({ config }: RouteOptions): FastifySchema['security'] {
  if (config?.audience === 'anyone') return [];
  return [{ [config?.audience === 'visitor' ? 'visitor' : 'operator']: [] }];
}

function successOf({ schema, wsHandler }: RouteOptions): object {
  if (wsHandler) return { 101: z.undefined() };
  return schema?.response ?? { 200: z.unknown() };
}

const failure = (description: string) => ({
  description,
  content: { 'application/json': { schema: wireFailure } },
});

const operationOf = (route: RouteOptions): FastifySchema => ({
  tags: route.url.split(/[/.]/).slice(2, 3),
  security: securityOf(route),
  ...(route.wsHandler && { description: 'A WebSocket of JSON frames.' }),
  ...(route.config?.audience === 'owner' && { description: 'For owners only.' }),
  ...route.schema,
  response: {
    ...successOf(route),
    '4xx': failure('A refusal: a stable code and a Russian sentence.'),
    '5xx': failure('A fault of the server, in the same shape.'),
  },
});

interface Document {
  paths: Record<string, Record<string, { requestBody?: { required?: boolean } }>>;
}

/** The generator calls every body required, even one whose schema takes its absence. */
function withOptionalBodies(document: Document, routes: RouteOptions[]): Document {
  for (const { method, url, schema } of routes) {
    const operations = document.paths[url.replace(/:(\w+)/g, '{$1}')];
    const body = operations?.[String(method).toLowerCase()]?.requestBody;
    if (body) body.required = !z.safeParse(schema?.body as z.ZodMiniType, undefined).success;
  }
  return document;
}

/** The generator learns routes only as they are added, so they are replayed on a spare instance. */
export async function buildDocument(routes: RouteOptions[], version: string): Promise<object> {
  const schemaRegistry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(NAMED_SCHEMAS)) schemaRegistry.add(schema, { id });

  const spare = Fastify({ exposeHeadRoutes: false });
  spare.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
  await spare.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Прилавок', version },
      components: {
        securitySchemes: {
          operator: {
            type: 'apiKey',
            in: 'cookie',
            name: 'prilavok_session',
            description: 'Set by POST /api/session. Needed once an operator account has existed.',
          },
          visitor: {
            type: 'http',
            scheme: 'bearer',
            description: 'The token from POST /api/site/visitors.',
          },
        },
      },
    },
    transform: createJsonSchemaTransform({ schemaRegistry }),
    transformObject: createJsonSchemaTransformObject({ schemaRegistry }),
  });
  for (const route of routes) {
    const { method, url, handler } = route;
    spare.route({ method, url, handler, schema: operationOf(route) });
  }
  await spare.ready();
  return withOptionalBodies(spare.swagger() as Document, routes);
}
