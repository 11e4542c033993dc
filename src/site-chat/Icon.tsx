import type { ReactNode } from 'react';

const PATHS = {
  shop: 'M4 9l1.5-5h13L20 9a2.67 2.67 0 0 1-5.33 0 2.67 2.67 0 0 1-5.34 0A2.67 2.67 0 0 1 4 9Zm1.5 3v8h13v-8M10 20v-4.5h4V20',
  talk: 'M8 4h8a5 5 0 0 1 5 5v3a5 5 0 0 1-5 5h-4.5L7 20.5V17a5 5 0 0 1-4-5V9a5 5 0 0 1 5-5Zm0 4.75h8m-8 3.5h5',
  send: 'M12 19V5m-6 6 6-6 6 6',
  photo:
    'M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3Zm-3 12 5-5 8 9m-3-3.5 3-3 5 4.5M15.5 8.5a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1Z',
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
