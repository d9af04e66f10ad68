import type { Span } from '../syntax/payloads/value-extent';

/** Values that nothing introduces, and that no reader could use: runs of random characters, and text as bytes. */

/** A certificate is matched whole, so that its lines are not. */
const LONG_WORD = /-----BEGIN (?:CERTIFICATE|PUBLIC KEY)-----[\w+/=\s\\⏎]*|(?:(?<=\\)[nt])?([\w+~-]{24,}={0,2})/g;
/** What stands before a value that is meant to be seen. */
const OPEN_LEAD =
  /(?:(?<![a-z])(?:u?id|ID)|[a-z](?:I[dD]|UID)|[hH]ash|[sS]um|[dD]igest|sha\d*|SHA\d*|h1|[eE][tT]ag|[fF]ingerprint|[vV]ersion|[nN]ame|[pP]ub(?:lic)?[-_ ]?[kK]ey|ssh-\w+|[cC]ontinue|[bB]undle)[\s\\"':=-]*[\w+/]*$/;
/** The end of a generated name, as in `olm.og.demo.admin-…`. */
const END_OF_NAME = /^[a-z]\.[a-z]+-/;
const LOOK_BACK = 120;
/** Random text changes between digits, small letters and capitals far more often than `CamelCase` does. */
const MIN_SHARE_OF_TURNS = 0.3;
const MIN_SHARE_OF_CASE = 0.15;
const BYTE_LIST = /(?<=[[{])(?:(?:0x[\da-f]{1,2}|\d{1,3}),? ){7,4000}(?:0x[\da-f]{1,2}|\d{1,3})(?!\w)/g;

export function findOpaqueValues(text: string): Span[] {
  return [...randomWords(text), ...textAsBytes(text)];
}

/** What a base64 value holds, if that is text. */
export function decodedText(digits: string): string | undefined {
  // One digit alone is no byte, and is what a cut can leave.
  const decoded = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  return /^(?:[\t\n\r -~]{12}|[\t\n\r -~]+$)/.test(decoded) ? decoded : undefined;
}

function* randomWords(text: string): Generator<Span> {
  for (const match of text.matchAll(LONG_WORD)) {
    const word = match.at(1);
    if (word === undefined || !isRandom(word)) continue;
    const end = match.index + match[0].length;
    const start = end - word.length;
    if (END_OF_NAME.test(text.slice(Math.max(start - 2, 0), end))) continue;
    const isEncodedText = /^[A-Za-z\d+]+=*$/.test(word) && decodedText(word.replace(/=+$/, '')) !== undefined;
    if (!isEncodedText && !OPEN_LEAD.test(text.slice(Math.max(start - LOOK_BACK, 0), start))) yield { start, end };
  }
}

function isRandom(word: string): boolean {
  const shareOf = (pattern: RegExp): number => (word.match(pattern)?.length ?? 0) / word.length;
  return (
    Math.min(shareOf(/[A-Z]/g), shareOf(/[a-z]/g)) >= MIN_SHARE_OF_CASE &&
    shareOf(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g) >= MIN_SHARE_OF_TURNS
  );
}

function* textAsBytes(text: string): Generator<Span> {
  for (const { index, 0: list } of text.matchAll(BYTE_LIST)) {
    const decoded = String.fromCharCode(...list.split(/,? /).map(Number));
    // Which fields a manager owns, without their values.
    if (decoded.startsWith('{"f:')) continue;
    if (list.startsWith('0x') || /^(?=[^]*[a-z])[\t\n\r -~]+$/.test(decoded))
      yield { start: index, end: index + list.length };
  }
}
