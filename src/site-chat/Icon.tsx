import type { ReactNode } from 'react';

const PATHS = {
  shop: 'M4 9l1.5-5h13L20 9a2.67 2.67 0 0 1-5.33 0 2.67 2.67 0 0 1-5.34 0A2.67 2.67 0 0 1 4 9Zm1.5 3v8h13v-8M10 20v-4.5h4V20',
  talk: 'M8 4h8a5 5 0 0 1 5 5v3a5 5 0 0 1-5 5h-4.5L7 20.5V17a5 5 0 0 1-4-5V9a5 5 0 0 1 5-5Zm0 4.75h8m-8 3.5h5',
  send: 'M12 19V5m-6 6 6-6 6 6',
  clip: 'M17.5 8v7.5a5.5 5.5 0 0 1-11 0V6.75a3.75 3.75 0 0 1 7.5 0v8.75a2 2 0 0 1-4 0V8',
  document: 'M13 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V9l-6-6v6h6M9 13h6m-6 4h4',
  reply: 'M9 5 4 10l5 5m-5-5h9a7 7 0 0 1 7 7v2',
  close: 'm6 6 12 12M18 6 6 18',
  spark: 'M12 3c.7 5.5 3.5 8.3 9 9-5.5.7-8.3 3.5-9 9-.7-5.5-3.5-8.3-9-9 5.5-.7 8.3-3.5 9-9Z',
};

export function Icon({ name }: { name: keyof typeof PATHS }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
