import type { ReactNode } from 'react';
import type { Failure } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import { Notice } from '../../../ui/Notice';
import { guideText as text } from '../guide.text';
import './entries.css';

interface Props {
  failure: Failure | null;
  /** The text of a colleague's version that stopped the save. */
  theirs?: string;
  isGone?: boolean;
}

const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

/** Why a form is still open after its button was pressed. A long form scrolls to it. */
export function SaveNotice(props: Props): ReactNode {
  const notice = noticeFor(props);
  return notice && <div ref={reveal}>{notice}</div>;
}

function noticeFor({ failure, theirs, isGone }: Props): ReactNode {
  if (failure) {
    return (
      <Notice tone="negative" title={text.saveFailed}>
        {explainFailure(failure)}
      </Notice>
    );
  }
  if (isGone) return <Notice tone="warning">{text.gone}</Notice>;
  if (theirs === undefined) return null;
  return (
    <Notice tone="warning" title={text.stale}>
      <span className="entry__text">{theirs}</span>
    </Notice>
  );
}
