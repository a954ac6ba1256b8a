// How large a graph may grow, and what may be left out of it.

/** The most states that one cell may have. In these limits, each position and each branch from it counts as one state. */
export const MOST_STATES = 2_000_000;
/** The states that are worth a try before simulating: about half a second's worth. */
export const MODEST_STATES = 400_000;
/** The states that make an exact answer cheap: a few hundredths of a second's worth. */
export const CHEAP_STATES = 60_000;
/** Solving loops by elimination may add this many edges per state of the limit. */
export const EDGES_PER_STATE = 10;
/** The odds of one roll may take this much work per state of the limit. */
export const ROLL_WORK_PER_STATE = 1000;
/** At first, a position that is less likely than this is left out. */
export const NEGLIGIBLE = 1e-18;
/** If more than this share of the probability was left out, the graph is found again with a lower cut-off. */
export const MOST_PRUNED = 1e-12;
