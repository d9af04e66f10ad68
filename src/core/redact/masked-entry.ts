import type { Log } from '../analysis/log';
import type { RecordEntry } from '../index/record-reader';
import { PIECE } from '../index/record-table';
import type { Field } from '../syntax/entry';
import { isSecretField } from './keyed-secrets';
import { isDataKey, mentionsSecret } from './secret-data';
import { isHarmless, NAME_HALF, namesSecretValue, VALUE_HALF } from './secret-keys';
import { findSecrets, MASK, maskSecrets, maskSpans } from './secrets';

/** A 4,096-bit key in PEM has 52 lines. */
const MAX_NEIGHBOURS = 60;
const MAX_NEIGHBOUR_LENGTH = 2000;

/** A record with its secrets masked. Mask before anything is cut: a cut can part a secret from what gives it away. */
export function maskedEntry(log: Log, record: number): RecordEntry {
  const entry = log.entry(record);
  const { message, body, fields } = entry;
  // Each line of a pasted key or manifest can be a record of its own, and only those around it show what it is.
  const above = entry.format === 'text' ? neighbours(log, record, -1).reverse() : [];
  const lead = above.map((text) => `${text}\n`).join('');
  const passage = lead + [textOf(entry), ...neighbours(log, record, 1)].join('\n');
  const isAboutSecret =
    mentionsSecret(passage) ||
    mentionsSecret(message) ||
    fields.some(({ key, value }) => mentionsSecret(key) || mentionsSecret(value));
  const spans = findSecrets(passage, isAboutSecret);
  const hasSecretName = fields.some(
    ({ key, value }) => (NAME_HALF.test(key) && namesSecretValue(value)) || (isAboutSecret && key === 'key'),
  );
  const isSecret = ({ key, value }: Field): boolean =>
    isSecretField(key, value) ||
    ((isDataKey(key, isAboutSecret) || (hasSecretName && VALUE_HALF.test(key))) && !isHarmless(key, value));
  return {
    ...entry,
    message: maskSpans(message, spans, lead.length),
    body: body && maskSpans(body, spans, lead.length + message.length + 1),
    fields: fields.map((field) => ({
      ...field,
      value: isSecret(field) ? MASK : maskSecrets(field.value, isAboutSecret),
    })),
  };
}

function textOf({ message, body }: RecordEntry): string {
  return body ? `${message}\n${body}` : message;
}

/** The plain lines on one side of a record, nearest first. Those above end with the record that they follow. */
function neighbours(log: Log, record: number, step: 1 | -1): string[] {
  const texts: string[] = [];
  for (let at = record + step; at >= 0 && at < log.count && texts.length < MAX_NEIGHBOURS; at += step) {
    if (log.statement[at] === PIECE) break;
    const isPlain = log.statementOf(at).format === 'text';
    if (isPlain || step < 0) texts.push(textOf(log.entry(at)).slice(-MAX_NEIGHBOUR_LENGTH));
    if (!isPlain) break;
  }
  return texts;
}
