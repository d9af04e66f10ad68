import { Hash, stirHigh } from '../bytes/hash';
import type { RecordEntry } from '../index/record-reader';
import { maskVolatile } from '../index/volatile';

const hash = new Hash();
const MAX_TOPIC_LENGTH = 400;
/** Counts, indexes, states and exit codes are news, however many different ones there are. */
const STATE_LIKE =
  /(?:running|ready|replicas?|expected|failed|succeeded|active|code|count|worker|index)["=: -]+\d|(?:phase|state|status)=/i;

export function hashOf(text: string): number {
  hash.setText(text);
  return hash.high >> 1;
}

/** The same for records written by one line of the operator's code, as near as the log shows it. */
export function familyOf({ level, logger, caller }: RecordEntry, [first, second]: readonly [string, string]): number {
  return stirHigh(stirHigh(hashOf(caller || logger + second), hashOf(first)), hashOf(level ?? '')) >> 1;
}

/** Differs within a family when more than a small number differs. 0 for a record that reports a state. */
export function topicOf({ message, fields }: RecordEntry): number {
  let text = message.slice(0, MAX_TOPIC_LENGTH);
  for (const { key, value, isVolatile } of fields)
    if (!isVolatile) text += ` ${key}=${value.slice(0, MAX_TOPIC_LENGTH)}`;
  if (STATE_LIKE.test(text)) return 0;
  return hashOf(maskVolatile(text, '').replace(/\b\d\d?\b/g, '')) | 1;
}
