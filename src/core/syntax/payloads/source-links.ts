export interface SourceLocation {
  readonly start: number;
  readonly end: number;
  readonly path: string;
  /** Starts at 1. */
  readonly line: number;
}

/** A path starts after an escaped tab or line break, whose letter is not part of it. */
const PATH_AND_LINE =
  /(?<![\w./@+~!$-])((?<=\\)(?:[nt]|u00[\da-f]{2}))?([\w./@+~!$-]{1,500}\.(?:go|rs|py|java|kt|scala)):(\d{1,7})(?!\d)/;
const PYTHON_FRAME = /(?<=File \\{0,15}")([^"\\\n]{1,500}\.py)\\{0,15}", line (\d{1,7})(?!\d)/;
const LOCATION = new RegExp(`${PATH_AND_LINE.source}|${PYTHON_FRAME.source}`, 'g');

/** Finds the source positions in callers and stack frames, escaped or not. */
export function findSourceLocations(text: string): SourceLocation[] {
  return Array.from(text.matchAll(LOCATION), (match) => ({
    start: match.index + (match[1]?.length ?? 0),
    end: match.index + match[0].length,
    path: match[2] ?? match[4],
    line: Number(match[3] ?? match[5]),
  }));
}
