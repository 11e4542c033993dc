/** The ids under which the shop's settings stand beside the Guide's entries. */
export const SETTING_IDS = { hours: 'settings:hours', delivery: 'settings:delivery' } as const;
export type SettingId = (typeof SETTING_IDS)[keyof typeof SETTING_IDS];

export const SETTING_TITLES: Record<SettingId, string> = {
  'settings:hours': 'Часы работы',
  'settings:delivery': 'Стоимость доставки',
};

export const isSettingId = (id: string): id is SettingId => Object.hasOwn(SETTING_TITLES, id);

/** A product stands beside them under this and its own id. */
export const PRODUCT_PREFIX = 'product:';

/** How many entries and settings one dated record may stand in for. */
export const MAX_REPLACED = 50;
