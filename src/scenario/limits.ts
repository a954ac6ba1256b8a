export const MOST_CELLS = 100_000;
export const MOST_REPORT_CELLS = 10_000;
export const MOST_TRIALS = 1e12;
export const MOST_WORKERS = 256;
export const LARGEST_FILE = 1024 * 1024;
/** A decimal parameter's places. With more, a product of QP would pass 2⁵³ and round. */
export const MOST_PLACES = 8;
