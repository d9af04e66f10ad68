import { plainLine } from '../core/present/condensed';
import { isUnderRow } from '../core/present/page-change';
import { oneLine } from '../core/syntax/payloads/printable';
import type { PageLine } from '../engine/queries';
import type { OpenLog } from './open-log';

/** Both ends of a view with no more lines than this are in sight together. */
const SHORT_VIEW = 15;

export const FOLLOW_AGAIN = 'Open log from cluster…';
/** Connecting can ask for a login, so it is offered and not done. */
export const STOPPED_BY_RELOAD = `Stopped, because the window was reloaded or closed. For newer lines: ${FOLLOW_AGAIN}`;

export function noteLine(text: string): PageLine {
  return { ...plainLine(text), bookmark: undefined };
}

/** The lines that go above and below a page to say why nothing is coming. A reader who follows sees only the end. */
export function statusAround(log: OpenLog, page: readonly PageLine[]): [above: PageLine[], below: PageLine[]] {
  const text = statusOf(log);
  if (!text) return [[], []];
  const line: PageLine = { ...noteLine(text), accents: [{ start: 0, end: text.length, style: 'warning' }] };
  const isShort = page.filter((each) => !isUnderRow(each)).length <= SHORT_VIEW;
  return [[line, noteLine('')], isShort ? [] : [noteLine(''), line]];
}

function statusOf({ connection, status }: OpenLog): string | undefined {
  if (connection !== undefined) return oneLine(connection);
  if (!status?.isLive || status.missing.length === 0) return undefined;
  const { missing, fileCount } = status;
  const others = missing.length > 1 ? ` and ${missing.length - 1} more were` : ' was';
  const cause = `${oneLine(missing[0])}${others} moved or deleted`;
  return missing.length < fileCount
    ? `Partly stopped, because ${cause}. The other files are still read.`
    : `Stopped, because ${cause}. Reading goes on if the file comes back.`;
}
