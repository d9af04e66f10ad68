import type { Entry, Field } from '../syntax/entry';
import { decode, joinBlocks } from '../syntax/payloads/decode';
import { type KubeEvent, readEvent } from '../syntax/payloads/event';
import { oneLine, printable } from '../syntax/payloads/printable';

/** Longer keys do not push the other values to the right. */
const MAX_ALIGNED_KEY = 24;

/** The whole record as plain text, with every payload decoded and every stack frame kept. */
export function decodedDocument(entry: Entry): string {
  const notes = new Set<string>();
  const decoded = (text: string): string => {
    const result = decode(text, false);
    for (const note of result.notes) notes.add(note);
    return joinBlocks(result.blocks);
  };
  const event = readEvent(entry);
  const level = entry.level && entry.level + (entry.verbosity > 0 ? ` (verbosity ${entry.verbosity})` : '');
  const header = Object.entries({ level, logger: entry.logger, caller: entry.caller, pod: entry.pod });
  const sections = [
    alignFields(header.flatMap(([key, value]) => (value ? { key, value } : []))),
    event ? alignFields([...describeEvent(event), { key: 'text', value: decoded(event.text) }]) : '',
    decoded(entry.message),
    alignFields(entry.fields.map(({ key, value }) => ({ key, value: decoded(value) }))),
    decoded(entry.body),
    [...notes].join('\n'),
  ];
  return `${printable(sections.filter(Boolean).join('\n\n'))}\n`;
}

export function describeEvent({ object, type, reason }: KubeEvent): Field[] {
  const path = object && [object.namespace, object.name].filter(Boolean).join('/');
  return [
    ...(path ? [{ key: 'object', value: object.kind ? `${object.kind} ${path}` : path }] : []),
    { key: 'type', value: type },
    { key: 'reason', value: reason },
  ];
}

/** `key: value` lines, with a value of several lines indented under its key. */
export function alignFields(fields: readonly Field[]): string {
  const width = fields.reduce((most, { key }) => (key.length > MAX_ALIGNED_KEY ? most : Math.max(most, key.length)), 0);
  const lines = fields.map(({ key, value }) => {
    const label = `${oneLine(key)}:`;
    return value.includes('\n')
      ? `${label}\n${value}`.replaceAll('\n', '\n  ')
      : `${label.padEnd(width + 1)} ${value || '""'}`;
  });
  return lines.join('\n');
}
