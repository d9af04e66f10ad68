import { type Found, messageOf } from './failed-test';

const STATES = '(?:FAILED|PANICKED!?|TIMEDOUT|INTERRUPTED|ABORTED)';
/** Ginkgo 1 marks neither its message nor its time. */
const OLD_MARK = '(?<old>[•+](?:!|\\.{3})? (?:Failure|Panic|Timeout)(?: in Spec \\w+ \\(\\w+\\))?)';
const HEADER = new RegExp(
  `^\\s*(?:(?:[•+] |(?<suite>\\[\\w+\\]) )\\[${STATES}\\]|${OLD_MARK}) \\[(?<seconds>[\\d.]+) seconds\\]`,
);
const MESSAGE = new RegExp(`^\\s*\\[${STATES}\\] (?!in \\[)(.*)`);
const PLACE = /^\s*In \[[^\]]+\] at: /;
const SEPARATOR = /^\s*-{30}\s*$/;
const TIME = /@ (\d\d)\/(\d\d)\/(\d\d) (\d\d:\d\d:\d\d(?:\.\d+)?)/;
const SOURCE_PATH = /^\s*\S+\.go:\d+\s*$/;

/** Ginkgo writes month, day and year, in local time. */
export function ginkgoTimeIn(text: string): number {
  const [, month, day, year, time] = TIME.exec(text) ?? [];
  return time ? Date.parse(`20${year}-${month}-${day}T${time}Z`) : NaN;
}

/** A spec's text without its node and its labels. */
export function specNameOf(text: string): string {
  return text
    .replace(/\[(?:It|(?:Just)?(?:Before|After)(?:Each|All))\] ?/, '')
    .replace(/(?<=\S) \[[^[\]]*\]$/, '')
    .trim();
}

export function readGinkgoText(lines: readonly string[]): Found[] {
  return lines.flatMap((header, at): Found[] => {
    const { suite, old, seconds } = (header.includes(' seconds]') && HEADER.exec(header)?.groups) || {};
    if (seconds === undefined) return [];
    let end = at + 1;
    while (end < lines.length && !SEPARATOR.test(lines[end]) && !HEADER.test(lines[end])) end++;
    const block = lines.slice(at + 1, end);
    const start = block.findIndex((line) => MESSAGE.test(line));
    const place = block.findIndex((line, index) => index > start && PLACE.test(line));
    // A very verbose run gives each container a line, with its place under it.
    const title = block.slice(
      0,
      Math.max(
        block.findIndex((line) => line.trim() === ''),
        1,
      ),
    );
    const name = specNameOf(
      title
        .filter((line) => !SOURCE_PATH.test(line))
        .map((line) => line.trim())
        .join(' '),
    );
    const to = ginkgoTimeIn(block[place] ?? '');
    const said =
      start < 0 ? [] : [MESSAGE.exec(block[start])![1], ...block.slice(start + 1, place < 0 ? undefined : place)];
    return [
      {
        name: name || suite,
        message: messageOf(old ? block.slice(title.length).filter((line) => !SOURCE_PATH.test(line)) : said),
        from: to - 1000 * Number(seconds),
        to,
        hasZone: false,
        line: at + 1,
      },
    ];
  });
}
