/** A word on a line of its own between two dumps, as in `from: {…} to: {…}`. */
export const BETWEEN_DUMPS = /(?<=^[}\]]\n)(\w+:)\n(?=[{[]$)/m;
