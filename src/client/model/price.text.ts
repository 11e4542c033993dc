export const PRICE_WORDS = { from: 'от', onRequest: 'по запросу' };
