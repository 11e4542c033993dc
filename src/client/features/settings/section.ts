import type { WholeShop } from '../../model/ports/settings';
import type { SettingsRef } from './settings.machine';

/** What the view of each section is given. */
export interface SectionProps {
  settings: SettingsRef;
  shop: WholeShop;
  isOwner: boolean;
}
