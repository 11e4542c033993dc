import Checkmark from '@spectrum-icons/workflow/Checkmark';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { FirstSteps } from '../../../contract/shop';
import { PATHS, sectionUrl } from '../../model/route';
import { TextButton } from '../../ui/TextButton';
import { checklistText as text, STEP_TEXTS } from './checklist.text';
import type { ShopRef } from './shop.machine';
import { shopText } from './shop.text';
import './checklist.css';

const STEPS: [keyof FirstSteps, url: string][] = [
  ['shop', sectionUrl('shop')],
  ['channel', sectionUrl('channels')],
  ['prices', PATHS.products],
  ['question', PATHS.guide],
  ['staff', sectionUrl('staff')],
];

/** What is left of setting up the shop. Each step leads to its place, and ticks itself. */
export function Checklist({ shop }: { shop: ShopRef }): ReactNode {
  const steps = useSelector(shop, ({ context }) => context.shop?.firstSteps);
  if (!steps) return null;
  return (
    <section className="checklist" aria-label={shopText.firstSteps}>
      <header>
        <h2>{shopText.firstSteps}</h2>
        <TextButton
          aria-label={text.hideLabel}
          onPress={() => shop.send({ type: 'checklist.hide' })}
        >
          {text.hide}
        </TextButton>
      </header>
      <p>{text.hint}</p>
      <ol>
        {STEPS.map(([step, url], index) => (
          <li key={step}>
            <Link
              href={url}
              className={steps[step] ? 'checklist__step checklist__step--done' : 'checklist__step'}
            >
              <span className="checklist__mark">
                {steps[step] ? <Checkmark size="XS" aria-label={text.done} /> : index + 1}
              </span>
              <span>
                <strong>{STEP_TEXTS[step].title}</strong>
                {!steps[step] && <small>{STEP_TEXTS[step].hint}</small>}
              </span>
            </Link>
          </li>
        ))}
      </ol>
    </section>
  );
}
