import type { FastifyRequest } from 'fastify';
import type { Db } from '../../db/tables';
import { Failure } from '../../http/failure';
import type { Customer } from '../channel';
import { findVisitor } from './store';

export async function identifyVisitor(db: Db, request: FastifyRequest): Promise<void> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const visitor = token && (await findVisitor(db, token));
  if (!visitor) throw new Failure('unknown_visitor');
  request.setDecorator('visitor', visitor);
}

/** Known once `identifyVisitor` has run. */
export const visitorOf = (request: FastifyRequest): Customer => request.getDecorator('visitor');
