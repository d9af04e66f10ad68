/** More than the largest screen shows, and little enough to answer at once. */
export const MAX_SLICES = 2000;
export const MAX_LANES_PER_QUERY = 200;
