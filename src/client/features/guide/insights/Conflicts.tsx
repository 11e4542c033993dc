import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { isSettingId, PRODUCT_PREFIX, SETTING_TITLES } from '../../../../contract/guide-settings';
import type { Statement } from '../../../model/ports/guide';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import { useCited } from '../citations/Citations';
import type { GuideRef, Place } from '../guide.machine';
import { conflictsText as text } from './conflicts.text';
import type { InsightsRef } from './insights.machine';
import './conflicts.css';

const MAX_CONFLICTS = 3;

/** Null for an entry of the Guide. */
function dataTitleOf({ id }: Statement): string | null {
  if (isSettingId(id)) return text.setting(SETTING_TITLES[id]);
  return id.startsWith(PRODUCT_PREFIX) ? text.catalogue : null;
}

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
      {conflicts.slice(0, MAX_CONFLICTS).map(({ id, kind, entries }) => (
        <Notice
          key={id}
          tone="warning"
          title={text.title[kind]}
          actions={
            <TextButton onPress={() => insights.send({ type: 'conflict.dismiss', id })}>
              {text.dismiss}
            </TextButton>
          }
        >
          {entries.some(dataTitleOf) ? text.dataIsFollowed : text.laterIsFollowed}
          <Sides guide={guide} place="page" sides={entries} />
        </Notice>
      ))}
      {conflicts.length > MAX_CONFLICTS && (
        <p className="conflicts__more">{text.more(conflicts.length - MAX_CONFLICTS)}</p>
      )}
    </div>
  );
}

/** After a figure is changed: the other entries that still hold the old one. */
export function OldFigures({ guide, place }: { guide: GuideRef; place: Place }): ReactNode {
  const actor = useSelector(guide, ({ context }) => context.oldFigures ?? undefined);
  const edits = useSelector(actor, (snapshot) => snapshot?.context.edits) ?? [];
  const byId = new Map(edits.flatMap(({ holders }) => holders).map((one) => [one.id, one]));
  if (byId.size === 0) return null;
  return (
    <div className="conflicts conflicts--pinned">
      <Notice
        tone="warning"
        title={text.oldFigures}
        actions={
          <TextButton onPress={() => actor?.send({ type: 'figures.forget' })}>
            {text.keepOldFigures}
          </TextButton>
        }
      >
        {text.oldFiguresHint}
        <Sides guide={guide} place={place} sides={[...byId.values()]} />
      </Notice>
    </div>
  );
}

/** Each side's words, an entry's title leading to its editor. */
function Sides(props: { guide: GuideRef; place: Place; sides: readonly Statement[] }): ReactNode {
  const { guide, place, sides } = props;
  const cited = useCited(
    guide,
    sides.map(({ id }) => id),
    place,
  );
  return sides.map((side) => {
    const entry = cited.find(({ id }) => id === side.id);
    const title = entry ? (
      <TextButton aria-label={text.editEntry(entry.title)} onPress={entry.edit}>
        {entry.title}
      </TextButton>
    ) : (
      dataTitleOf(side)
    );
    return (
      title && (
        <span key={side.id} className="conflicts__side">
          {title}
          {` — ${side.statement}`}
        </span>
      )
    );
  });
}
