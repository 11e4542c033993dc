export type { Parent } from '../../browser/parent';
