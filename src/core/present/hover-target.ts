import type { Entry, Field } from '../syntax/entry';
import { containerSpan, quotedSpan } from '../syntax/payloads/value-extent';

const MESSAGE = 'message';
export const BODY = 'following lines';

/** The part of a record under the cursor, and the column at which its text starts in the hovered line. */
export interface Target {
  readonly part: Field;
  readonly start: number;
}

const KEY = /(?<![\w./@-])([\w./@-]{1,100})(?:\\{0,8}" ?[:=] ?|=)/g;
const MESSAGE_KEY = /^(?:msg|message|M)$/;
/** How far back from the cursor a key is looked for. */
const MAX_KEY_DISTANCE = 32_000;
/** Enough of a line's end to recognise it by, whatever wrapper precedes it. */
const LINE_TAIL_LENGTH = 24;

/** A record's message, fields and body as one list, with the message first. */
export function partsOf({ message, fields, body }: Entry, maxFields: number): Field[] {
  return [
    { key: MESSAGE, value: message },
    ...fields.slice(0, maxFields),
    ...(body ? [{ key: BODY, value: body }] : []),
  ];
}

/** Finds the part that a raw line, a continuation line or a condensed row has at a column. */
export function findTarget(parts: readonly Field[], line: string, column: number): Target | undefined {
  const [message] = parts;
  const messageStart = message.value ? line.indexOf(message.value.slice(0, LINE_TAIL_LENGTH)) : -1;
  const isVerbatim = messageStart >= 0 && line.startsWith(message.value, messageStart);
  if (isVerbatim && column >= messageStart && column < messageStart + message.value.length) {
    return { part: message, start: messageStart };
  }
  const keyed = findByKey(parts, line, column);
  if (keyed) return keyed;
  const tail = line.trim().slice(-LINE_TAIL_LENGTH);
  const continued = tail && parts.find(({ value }) => value.includes('\n') && value.includes(tail));
  if (continued) return { part: continued, start: 0 };
  return messageStart >= 0 && column >= messageStart ? { part: message, start: messageStart } : undefined;
}

function findByKey(parts: readonly Field[], line: string, column: number): Target | undefined {
  const unseen = parts.slice(1);
  const from = Math.max(0, column - MAX_KEY_DISTANCE);
  const text = line.slice(from, column + LINE_TAIL_LENGTH * 8);
  let target: Target | undefined;
  KEY.lastIndex = 0;
  for (let match; (match = KEY.exec(text)) && from + match.index <= column;) {
    const key = match[1];
    const valueStart = KEY.lastIndex;
    const lead = text.slice(valueStart, valueStart + LINE_TAIL_LENGTH * 2);
    const index = unseen.findIndex((field) => field.key === key && startsLike(lead, field.value));
    if (index < 0 && !(MESSAGE_KEY.test(key) && startsLike(lead, parts[0].value))) continue;
    target = { part: index < 0 ? parts[0] : unseen.splice(index, 1)[0], start: from + valueStart };
    // Keys inside this value are not the record's.
    const span = quotedSpan(text, valueStart) ?? containerSpan(text, valueStart);
    if (!span) continue;
    if (from + span.end >= column) break;
    KEY.lastIndex = span.end;
  }
  return target;
}

/** Whether raw text could be a value's start, however that is escaped. A klog block's value is on later lines. */
function startsLike(raw: string, value: string): boolean {
  const word = /^\W{0,4}([a-z\d]{0,8})/i.exec(value)![1];
  return raw === '<' || raw.includes(word);
}
