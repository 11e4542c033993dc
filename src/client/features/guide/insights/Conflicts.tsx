import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { Conflict } from '../../../model/ports/guide';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { useCited } from '../citations/use-cited';
import type { GuideRef } from '../guide.machine';
import type { InsightsRef } from './insights.machine';
import { insightsText as text } from './insights.text';

const MAX_SHOWN = 3;

export function Conflicts({
  guide,
  insights,
}: {
  guide: GuideRef;
  insights: InsightsRef;
}): ReactNode {
  const conflicts = useSelector(insights, ({ context }) => context.found?.conflicts);
  if (!conflicts?.length) return null;
  return (
    <div className="conflicts">
      {conflicts.slice(0, MAX_SHOWN).map((conflict) => (
        <ConflictNotice
          key={[conflict.kind, ...conflict.entries.map(({ id }) => id)].join()}
          guide={guide}
          conflict={conflict}
        />
      ))}
      {conflicts.length > MAX_SHOWN && (
        <p className="insights__hint">{text.moreConflicts(conflicts.length - MAX_SHOWN)}</p>
      )}
    </div>
  );
}

function ConflictNotice({
  guide,
  conflict: { kind, entries },
}: {
  guide: GuideRef;
  conflict: Conflict;
}): ReactNode {
  const cited = useCited(
    guide,
    entries.map(({ id }) => id),
    'page',
  );
  return (
    <Notice tone="warning" title={text.conflict[kind]}>
      {text.conflictHint}
      {cited.map(({ id, title, edit }) => (
        <span key={id} className="conflicts__side">
          <TextButton aria-label={text.editEntry(title)} onPress={edit}>
            {title}
          </TextButton>
          {` — ${entries.find((entry) => entry.id === id)?.statement}`}
        </span>
      ))}
    </Notice>
  );
}
