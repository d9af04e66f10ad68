import type { Entry, Field } from '../syntax/entry';
import { type Block, type Decoded, decode } from '../syntax/payloads/decode';
import { type KubeEvent, readEvent } from '../syntax/payloads/event';
import { printable } from '../syntax/payloads/printable';
import { scalarAt } from '../syntax/payloads/scalars';
import { alignFields, describeEvent } from './decoded-record';
import { BODY, findTarget, partsOf } from './hover-target';
import { codeBlock, escapeMarkdown } from './markdown';

export { decodedDocument } from './decoded-record';

export interface Hover {
  readonly markdown: string;
  /** Whether the decoded document holds more of what is shown. */
  readonly cut: boolean;
}

/** What fits in a hover without much scrolling. */
const MAX_LINES = 40;
const MAX_CHARACTERS = 6000;
const MAX_BLOCKS = 10;
const MAX_HEADING_LENGTH = 300;
/** These bound the work on a huge record. */
const MAX_DECODED_LENGTH = 24_000;
const MAX_FIELDS = 100;
/** A shorter value is shown in the list of fields, unless the cursor is on it. */
const MIN_PAYLOAD_LENGTH = 120;
const LINES_ABOVE_CURSOR = 8;

const EVENT_KEY = /^(?:message|note|object|type|reason|kind)$/;
const ERROR_KEY = /^err(?:or)?$/;
const PAYLOAD_HINT = /[{[\n\\]/;
const LANGUAGES: Readonly<Record<Block['kind'], string>> = {
  text: 'text',
  stack: 'text',
  // Strings that were unfolded use comments and backticks, which JSON's grammar marks as errors.
  json: 'javascript',
  go: 'go',
  yaml: 'yaml',
  diff: 'diff',
};

/** Decodes what is at a column of one of the record's lines, or else what is most worth seeing in the record. */
export function hoverMarkdown(entry: Entry, lineText: string, column: number): Hover {
  const scalar = scalarAt(lineText, column);
  if (scalar) return { markdown: `**${escapeMarkdown(scalar.text)}** · ${scalar.meaning}`, cut: false };

  const parts = partsOf(entry, MAX_FIELDS);
  const target = findTarget(parts, lineText, column);
  const event = readEvent(entry);
  if (event && (!target || target.part.key === BODY || EVENT_KEY.test(target.part.key))) return showEvent(event);
  if (target) {
    const { part, start } = target;
    const namesakes = parts.slice(1).filter(({ key }) => key === part.key);
    if (namesakes.length > 1 && namesakes.includes(part)) return showRepeatedKey(namesakes);
    const decoded = decodeStart(part.value);
    if (isPayload(part, decoded)) return render([heading(part.key)], decoded, wordAt(lineText, start, column));
  }
  return event ? showEvent(event) : (showBestPayload(parts) ?? showFields(parts, entry.fields.length));
}

function decodeStart(text: string): Decoded {
  const decoded = decode(text.slice(0, MAX_DECODED_LENGTH), true);
  if (text.length <= MAX_DECODED_LENGTH) return decoded;
  const note = `Only the first ${MAX_DECODED_LENGTH} of ${text.length} characters were decoded.`;
  return { ...decoded, notes: [...decoded.notes, note] };
}

function isPayload({ value }: Field, { blocks }: Decoded): boolean {
  return blocks.some(({ kind, text }) => kind !== 'text' || text.includes('\n') || text !== value.trim());
}

function inline(text: string): string {
  return escapeMarkdown(text.length > MAX_HEADING_LENGTH ? `${text.slice(0, MAX_HEADING_LENGTH)}…` : text);
}

function heading(key: string): string {
  return `**${inline(key.trim() || '""')}**`;
}

function showEvent(event: KubeEvent): Hover {
  const facts = describeEvent(event).map(({ key, value }) => `${key}: ${heading(value)}`);
  return render([`Event · ${facts.join(' · ')}`], decodeStart(event.text));
}

function showRepeatedKey(fields: readonly Field[]): Hover {
  const title = `${heading(fields[0].key)} is logged ${fields.length} times in this record`;
  const shown = fields.slice(0, MAX_BLOCKS + 1);
  const length = MAX_DECODED_LENGTH / shown.length;
  const decoded = shown.map(({ value }) => decode(value.slice(0, length) || '""', true));
  return render([title], {
    blocks: decoded.flatMap(({ blocks }) => blocks),
    notes: shown.some(({ value }) => value.length > length)
      ? ['Long values were cut.']
      : decoded.flatMap(({ notes }) => notes),
    hiddenFrames: Math.max(...decoded.map(({ hiddenFrames }) => hiddenFrames)),
  });
}

/** A stack trace if there is one, else the longest payload, under the message and the error that it explains. */
function showBestPayload(parts: readonly Field[]): Hover | undefined {
  const isStack = ({ key }: Field): number => Number(key === BODY || /stack|verbose/i.test(key));
  const [best] = parts
    .filter((part) => part.key === BODY || part.value.length >= MIN_PAYLOAD_LENGTH || part.value.includes('\n'))
    .filter((part) => part.key === BODY || PAYLOAD_HINT.test(part.value.slice(0, MAX_DECODED_LENGTH)))
    .sort((a, b) => isStack(b) - isStack(a) || b.value.length - a.value.length);
  const decoded = best && decodeStart(best.value);
  if (!decoded || !isPayload(best, decoded)) return undefined;
  const context = [parts[0], parts.find(({ key }) => ERROR_KEY.test(key))];
  const lead = context.flatMap((part) =>
    part?.value && part !== best ? `${heading(part.key)} ${inline(part.value)}` : [],
  );
  return render([...lead, heading(best.key)], decoded);
}

function showFields([message, ...rest]: readonly Field[], fieldCount: number): Hover {
  const decoded = decodeStart(message.value);
  const isLong = ({ value }: Field): boolean => value.length > MAX_HEADING_LENGTH;
  const shortened = rest.map((field) => ({
    key: field.key.slice(0, MAX_HEADING_LENGTH),
    value: isLong(field) ? `${field.value.slice(0, MAX_HEADING_LENGTH)}…` : field.value,
  }));
  const notes = [...decoded.notes];
  if (fieldCount > MAX_FIELDS) notes.push(`Only the first ${MAX_FIELDS} of ${fieldCount} fields were read.`);
  if (rest.some(isLong)) notes.push(`Values are cut at ${MAX_HEADING_LENGTH} characters.`);
  const fields: Block[] = rest.length > 0 ? [{ kind: 'yaml', text: alignFields(shortened) }] : [];
  return render([], { ...decoded, blocks: [...decoded.blocks, ...fields], notes });
}

/** A word, and how many times it comes earlier in its value: enough to find the same place once decoded. */
interface Word {
  readonly text: string;
  readonly earlier: number;
}

function wordAt(line: string, valueStart: number, column: number): Word | undefined {
  const before = line.slice(valueStart, Math.min(column, valueStart + MAX_DECODED_LENGTH));
  const head = /(?<!\\)\w*$/.exec(before.slice(-MAX_HEADING_LENGTH))?.[0] ?? '';
  const text = head + /^\w*/.exec(line.slice(column, column + MAX_HEADING_LENGTH))![0];
  return text ? { text, earlier: before.slice(0, before.length - head.length).split(text).length - 1 } : undefined;
}

/** The line to start from so that the word is in sight. */
function firstLineFor(blocks: readonly Block[], word: Word | undefined): number {
  if (!word || blocks.some(({ kind }) => kind === 'stack')) return 0;
  const pieces = blocks
    .map(({ text }) => text)
    .join('\n')
    .split(word.text, word.earlier + 2);
  if (pieces.length < word.earlier + 2) return 0;
  const line = pieces.slice(0, -1).join('').split('\n').length - 1;
  return line < MAX_LINES ? 0 : line - LINES_ABOVE_CURSOR;
}

function render(headings: readonly string[], { blocks, notes, hiddenFrames }: Decoded, word?: Word): Hover {
  const skipped = firstLineFor(blocks, word);
  const shown: string[] = [];
  let [toSkip, linesLeft, charactersLeft, linesBelow] = [skipped, MAX_LINES, MAX_CHARACTERS, 0];
  for (const { kind, text } of blocks) {
    const all = text.split('\n');
    const lines = all.slice(toSkip);
    toSkip = Math.max(0, toSkip - all.length);
    const room = shown.length < MAX_BLOCKS && charactersLeft > 0 ? linesLeft : 0;
    const whole = printable(
      lines
        .slice(0, room)
        .join('\n')
        .slice(0, MAX_CHARACTERS + 1),
    );
    const kept = whole.length > charactersLeft ? `${whole.slice(0, charactersLeft)}…` : whole;
    const count = room > 0 && lines.length > 0 ? kept.split('\n').length : 0;
    linesBelow += lines.length - count;
    if (count === 0) continue;
    shown.push(codeBlock(kept, LANGUAGES[kind]));
    linesLeft -= count;
    charactersLeft -= whole.length;
  }
  const limits = [
    ...(skipped > 0 ? [`${skipped} more lines above.`] : []),
    ...(charactersLeft < 0 ? [`Cut at ${MAX_CHARACTERS} characters.`] : []),
    ...(linesBelow > 0 ? [`${linesBelow} more ${linesBelow === 1 ? 'line' : 'lines'} below.`] : []),
    ...new Set(notes),
  ];
  const footer = limits.length > 0 ? [`_${limits.join(' ')}_`] : [];
  return { markdown: [...headings, ...shown, ...footer].join('\n\n'), cut: limits.length > 0 || hiddenFrames > 0 };
}
