import { MAX_RECORD_BYTES } from '../limits';
import { isErrorKey } from '../meaning/failures';
import { readEvent } from '../syntax/payloads/event';
import { oneLine } from '../syntax/payloads/printable';
import type { Describer } from './words/describer';
import { counted, formatCount } from './words/units';

const MAX_LINE_LENGTH = 600;
const MAX_VALUE_LENGTH = 200;
const STACK_KEY = /^(?:stack_?trace|errorVerbose|S)$/i;

function cut(text: string, length: number): string {
  return text.length > length
    ? `${text.slice(0, length).toWellFormed()}… (+${formatCount(text.length - length)} characters)`
    : text;
}

/** A record formatted for reading, in one line. The hover shows whatever it cuts. */
export function formatRecord(describer: Describer, record: number, hiddenFields: readonly string[]): string {
  const entry = describer.entry(record);
  const event = readEvent(entry);
  const level = entry.verbosity > 1 ? `v${entry.verbosity}` : (entry.level ?? '');
  const fields = (event ? [] : entry.fields).filter(({ key }) => !hiddenFields.includes(key));
  const telling = new Set(describer.tellingFields(entry, describer.analysis.objectOf(record)));
  // What the row already says goes last.
  const weight = (field: (typeof fields)[number]): number => (isErrorKey(field.key) ? 0 : telling.has(field) ? 1 : 2);
  const pairs = fields
    .toSorted((a, b) => weight(a) - weight(b))
    .map(({ key, value }) => {
      if (STACK_KEY.test(key) && value.includes('\n')) return `${key}=(${counted(value.split('\n').length, 'line')})`;
      const text = cut(value, isErrorKey(key) ? MAX_LINE_LENGTH : MAX_VALUE_LENGTH);
      return `${key}=${/^[^{[]*\s|^$/.test(value) ? `"${text}"` : text}`;
    });
  const message = event ? `${event.type} event ${event.reason}: ${event.text}` : entry.message;
  const body = entry.body && !event ? `(+${counted(entry.body.split('\n').length, 'line')})` : '';
  const limit = entry.isCut ? `(cut at the record limit of ${MAX_RECORD_BYTES / 2 ** 20} MiB)` : '';
  const text = [cut(message, MAX_LINE_LENGTH), body, limit, cut(pairs.join(' '), 2 * MAX_LINE_LENGTH)]
    .filter(Boolean)
    .join('  ');
  return oneLine(
    `${describer.times.of(record, true)}  ${describer.placeOf(record).padEnd(6)}  ${level.padEnd(7)}  ${text}`,
  ).trim();
}
