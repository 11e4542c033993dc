import { useSelector } from '@xstate/react';
import { useEffect, type ReactNode } from 'react';
import { Link } from 'wouter';
import { MAX_QUERY_LENGTH } from '../../../../contract/limits';
import { PATHS } from '../../../model/route';
import type { GuideRef } from '../guide.machine';
import './citations.css';

const MAX_NAMED = 3;

const text = {
  products: (count: number): string => (count === 1 ? 'Товар:' : 'Товары:'),
  open: (name: string): string => `Найти в товарах «${name}»`,
  deleted: 'удалён из каталога',
  more: (count: number): string => `и ещё ${count}`,
};

const urlOf = (name: string): string =>
  `${PATHS.products}?${new URLSearchParams({ q: name.slice(0, MAX_QUERY_LENGTH) }).toString()}`;

/** The products that an answer drew on, each one press from its row in «Товары». */
export function CitedProducts(props: { guide: GuideRef; ids: readonly string[] }): ReactNode {
  const { guide, ids } = props;
  const insights = useSelector(guide, ({ context }) => context.insights ?? undefined);
  const loader = useSelector(insights, (snapshot) => snapshot?.context.productNames ?? undefined);
  const actor = useSelector(loader, (snapshot) => snapshot?.context.screen ?? undefined);
  const names = useSelector(actor, (snapshot) => snapshot?.context.names);
  useEffect(() => {
    if (actor) actor.send({ type: 'names.want', ids: ids.slice(0, MAX_NAMED) });
    else if (loader) loader.send({ type: 'screen.retry' });
    else insights?.send({ type: 'products.cited' });
  }, [insights, loader, actor, ids]);

  const named = ids.slice(0, MAX_NAMED).filter((id) => names?.has(id));
  if (named.length === 0) return null;
  return (
    <p className="sources">
      {text.products(ids.length)}
      {named.map((id) => {
        const name = names?.get(id);
        return name ? (
          <Link key={id} href={urlOf(name)} className="text-button" aria-label={text.open(name)}>
            {name}
          </Link>
        ) : (
          <em key={id}>{text.deleted}</em>
        );
      })}
      {ids.length > named.length && <span>{text.more(ids.length - named.length)}</span>}
    </p>
  );
}
