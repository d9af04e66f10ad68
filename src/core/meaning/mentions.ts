import type { RecordEntry, RecordField } from '../index/record-reader';
import { fieldOf } from '../syntax/entry';
import { NAME, NAMESPACE } from '../syntax/payloads/names';
import { withoutMeasures } from '../syntax/tokens';
import { errorOf } from './failures';
import { precedes } from './key-uses';
import { builtInKind } from './kinds';

/** A word that may be the name of an object known from elsewhere. */
export interface Mention {
  /** `name` or `namespace/name`. */
  readonly key: string;
  /** Its field's key, or the words on either side of it. One of them may be its kind. */
  readonly beside: readonly string[];
}

const MENTION = new RegExp(
  `(?<![\\w./-]|\\w:)(?:${NAMESPACE}/${NAME}|(?<=^|["']|: |[A-Z][a-z]+ )${NAME}(?=["':]|$)|[a-z][a-z\\d]*-[a-z\\d.-]*[a-z\\d])(?![\\w/-])`,
  'g',
);
const WORD_BEFORE = /(?<=(?<![\w./-])([A-Za-z]+(?:\.[a-z\d.-]*[a-z])?)(?::? |=)\\?["'[(]?)/y;
const WORD_AFTER = /^\\?["'\])]? ([A-Za-z]+)(?![\w/=-])/;
const MAX_TEXT_LENGTH = 300;
const MAX_IN_TEXT = 4;
const MAX_IN_FIELDS = 3;
const HOST_KEY = /^(?:node|host)[-_ ]?(?:name|id)?$/i;

/** For a record that names no object: its mentions, as one string that statements can share. */
export function mentionsOf(entry: RecordEntry): string {
  const hosts = hostsOf(entry);
  const inFields = entry.fields
    .filter((field) => mayName(field) && !hosts.includes(field.value))
    .sort((a, b) => Number(precedes(b.key, a.key)) - Number(precedes(a.key, b.key)))
    .slice(0, MAX_IN_FIELDS)
    .map(({ key, value }) => ({ key: value, beside: [key.replace(/[-_ ]?name$|[^a-z]/gi, '')] }));
  return [...inFields, ...findMentions(entry.message), ...findMentions(errorOf(entry) ?? '')]
    .filter(({ key }) => !hosts.includes(key) && (!/[\da-f]{12}/.test(key) || withoutMeasures(key) === key))
    .map(({ key, beside }) => [key, ...beside].join(','))
    .join(' ');
}

export function readMentions(mentions: string): Mention[] {
  return (mentions ? mentions.split(' ') : []).map((mention) => {
    const [key, ...beside] = mention.split(',');
    return { key, beside };
  });
}

/** An agent writes the node that it runs on in every record, whatever the record is about. */
function hostsOf(entry: RecordEntry): string[] {
  const hosts = entry.fields.filter(({ key }) => HOST_KEY.test(key)).map(({ value }) => value);
  const speaksOfNode =
    hosts.length > 0 && /node/i.test(`${entry.logger} ${fieldOf(entry, 'controller') ?? ''} ${entry.message}`);
  return speaksOfNode ? [] : hosts;
}

function mayName({ key, value }: RecordField): boolean {
  if (/^[a-z][a-z\d-]{0,62}\/[a-z][a-z\d.-]{0,252}$/.test(value)) return true;
  return (
    /name$|^[a-z]\w+$/i.test(key) &&
    !/^(?:namespace|controller|component)$/i.test(key) &&
    /^[a-z][a-z\d.-]{0,252}$/.test(value)
  );
}

function findMentions(whole: string): Mention[] {
  if (whole === '') return [];
  const text = whole.slice(0, MAX_TEXT_LENGTH);
  const mentions: Mention[] = [];
  for (const { 0: key, index } of text.matchAll(MENTION)) {
    // In "Created pod:" the word is a kind, whatever else has it for a name.
    if (builtInKind(key) && !/["']/.test(text.charAt(index - 1))) continue;
    WORD_BEFORE.lastIndex = index;
    const before = WORD_BEFORE.exec(text)?.[1];
    const after = WORD_AFTER.exec(text.slice(index + key.length))?.[1];
    if (mentions.push({ key, beside: [before ?? '', after ?? ''].filter(Boolean) }) === MAX_IN_TEXT) break;
  }
  return mentions;
}
