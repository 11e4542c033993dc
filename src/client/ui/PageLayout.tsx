import type { ReactNode } from 'react';
import './page-layout.css';

interface Props {
  title: string;
  /** Sits at the end of the title's line. */
  tools?: ReactNode;
  children: ReactNode;
}

/** A titled, scrolling page with a centred column. */
export function PageLayout({ title, tools, children }: Props): ReactNode {
  return (
    <div className="page">
      <div className="page__column">
        <header className="page__header">
          <h1>{title}</h1>
          {tools}
        </header>
        {children}
      </div>
    </div>
  );
}
