import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import Close from '@spectrum-icons/workflow/Close';
import { useSelector } from '@xstate/react';
import { useRef, type ReactNode } from 'react';
import { FocusFallback } from '../../../ui/DeleteConfirmation';
import { IconButton } from '../../../ui/IconButton';
import type { ProductsRef } from '../products.machine';
import { productsText as text } from '../products.text';
import { countMatching } from '../selection';
import type { BulkAction } from './bulk-form';
import { BulkDialog } from './BulkDialog';
import { ACTIONS } from './bulk.text';

/** What can be done with the ticked products, and the dialog that does it. */
export function SelectionBar({ products }: { products: ProductsRef }): ReactNode {
  const { context, children } = useSelector(products, (snapshot) => snapshot);
  const list = useSelector(context.paging, (paging) => paging.context.list);
  const anchor = useRef<HTMLSpanElement>(null);
  const { isAll, ids } = context.selection;
  const matching = countMatching(list, context.filter, context.categories);
  const count = isAll ? matching && matching - ids.length : ids.length;

  return (
    <>
      <span hidden ref={anchor} />
      {count !== 0 && (
        <div className="products__selection" role="group" aria-label={text.selection}>
          <strong role="status">
            {count === null ? text.allFound(ids.length) : text.selected(count)}
          </strong>
          <div>
            {(Object.keys(ACTIONS) as BulkAction[]).map((action) => (
              <ActionButton
                key={action}
                onPress={() => products.send({ type: 'bulk.open', action })}
              >
                {ACTIONS[action].button}
              </ActionButton>
            ))}
          </div>
          <IconButton
            label={text.unselect}
            onPress={() => products.send({ type: 'selection.clear' })}
          >
            <Close />
          </IconButton>
        </div>
      )}
      <DialogContainer onDismiss={() => children.bulk?.send({ type: 'bulk.cancel' })}>
        {children.bulk && (
          <>
            <BulkDialog bulk={children.bulk} />
            <FocusFallback anchor={anchor} />
          </>
        )}
      </DialogContainer>
    </>
  );
}
