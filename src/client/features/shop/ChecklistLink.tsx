import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { PATHS } from '../../model/route';
import type { ShopRef } from './shop.machine';
import { shopText as text } from './shop.text';
import './checklist-link.css';

/** Stands for the checklist where it has no room: above a phone's chats, or a step's own form. */
export function ChecklistLink({ shop }: { shop: ShopRef }): ReactNode {
  const steps = Object.values(useSelector(shop, ({ context }) => context.shop?.firstSteps) ?? {});
  return (
    <Link href={PATHS.settings} className="checklist-link">
      <strong>{text.firstSteps}</strong> {text.progress(steps.filter(Boolean).length, steps.length)}
    </Link>
  );
}
