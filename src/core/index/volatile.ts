/** Not part of a longer name or number. */
const ALONE = String.raw`(?<![\w.-].)`;
/** A key, at any depth of quoting, up to its value. */
const THEN_VALUE = String.raw`[\\"':= ]{1,12}`;

/** Each alternative has consumed one digit. Starting all of them that way keeps the scan fast. */
const FROM_A_DIGIT = [
  String.raw`\d{3}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?(?: [A-Z]{3,4}\b)?(?: m=[+-][\d.]+)?`,
  String.raw`\d:\d\d:\d\d(?:\.\d+)?`,
  // A Go duration always ends in seconds or less, unlike a quantity such as 500m.
  String.raw`${ALONE}\d{0,20}(?:h\d\d?)?(?:m\d\d?)?(?:\.\d+)?(?:[nuµm]?s|\\u00b5s| ?(?:ms|secs?|(?:milli)?seconds?))\b`,
  String.raw`${ALONE}(?<=1)[5-9]\d{8}(?:\d{3}){0,3}(?:\.\d+)?\b`,
  String.raw`(?<=\b0)x[\da-f]{6,16}\b`,
  // An ephemeral port.
  String.raw`(?<=(?:\.\d{1,3}|\]):[3-6])\d{4}\b`,
  String.raw`(?<=(?:[rR]esource[_ ]?[vV]ersion${THEN_VALUE}|timeoutSeconds=|goroutine |Trace\[|\bext:).)\d*(?: \(\d+\))?`,
  String.raw`(?<=Reconciliation #.)\d*(?:\([\w -]{1,20}\))?`,
  String.raw`(?<=time\.Date\(.)[\w., ]{10,70}`,
];

const NUMERIC = new RegExp(String.raw`\d(?:${FROM_A_DIGIT.join('|')})`, 'g');

const HEXADECIMAL = new RegExp(
  [
    // A UUID, unless it is an object's name or UID.
    String.raw`\b[\da-f]{8}(?<!(?:[/-]|(?:[nN]ame|uid|\bUID)${THEN_VALUE}).{8})(?:-[\da-f]{4}){3}-[\da-f]{12}\b`,
    // A trace id, or the suffix of an event's name.
    String.raw`\b[\da-f]{16}(?:[\da-f]{16})?\b(?<!-[\da-f]{16})`,
  ].join('|'),
  'g',
);
/** Both of those have this, and a search for it can skip most of a text. */
const HEXADECIMAL_RUN = /[\da-f]{12}/;

/** The generated name of something that could not be created. */
const REFUSED_NAME = /-[bcdfghj-np-tv-xz24-9]{5}(?=\\{0,8}" is (?:forbidden|invalid))/g;

/** The text with `…` for each value that does not make a record new. */
export function maskVolatile(text: string, mask = '…'): string {
  if (HEXADECIMAL_RUN.test(text)) text = text.replace(HEXADECIMAL, mask);
  if (text.includes('" is ')) text = text.replace(REFUSED_NAME, mask);
  return text.replace(NUMERIC, mask);
}

const GO_DURATION = /(?:(\d+)h)?(?:(\d+)m)?(\d+(?:\.\d+)?)s\)?$/;

/** The milliseconds in a Go duration of a second or more that ends the text, or 0. */
export function trailingDuration(text: string): number {
  const [, hours = 0, minutes = 0, seconds = 0] = GO_DURATION.exec(text) ?? [];
  return Math.round((Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * 1000);
}
