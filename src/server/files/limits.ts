import { MAX_IMAGE_MB } from '../../contract/limits';

export const DAY_MS = 86_400_000;

export const MAX_FILE_BYTES = MAX_IMAGE_MB * 1024 * 1024;
export const MAX_MEGAPIXELS = 100;
export const MAX_VISITOR_UPLOADS_A_DAY = 50;
export const UNUSED_UPLOAD_MS = 7 * DAY_MS;
