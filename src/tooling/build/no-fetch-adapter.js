/** Stands in for axios's fetch adapter. Every supported browser has the XHR one, which comes first. */
export const getFetch = () => false;
export const isFetchAdapter = () => false;
