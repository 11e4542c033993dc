import type { ReactNode } from 'react';

interface Props {
  title: string;
  hint: string;
  children?: ReactNode;
}

export function Card({ title, hint, children }: Props): ReactNode {
  return (
    <section className="analytics__card">
      <h3>{title}</h3>
      <p className="analytics__hint">{hint}</p>
      {children}
    </section>
  );
}
