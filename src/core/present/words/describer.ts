import type { Analysis } from '../../analysis/analysis';
import type { KubeObject } from '../../analysis/kube-object';
import { readEvent } from '../../syntax/payloads/event';
import { isSecretKey, maskSecrets } from '../../redact/secrets';
import type { RecordEntry, RecordField } from '../../index/record-reader';
import { PIECE } from '../../index/record-table';
import { errorOf, exceptionIn } from '../../meaning/problems';
import { withoutPrefix } from '../../meaning/phrasing';
import { Times, type Zone } from './times';
import { shortened } from './units';

const MASK = '[masked]';
/** Keys that only repeat what a row's other columns say. */
const CONTEXT_KEY = /^(?:controller|reconciler|component$|gvk$|func$|file$|uid$|commit$|logger$|kind$|err(?:or)?$)/i;
const CONFLICT_ADVICE = '; please apply your changes to the latest version and try again';
/** A 4,096-bit key in PEM has 52 lines. */
const MAX_SECRET_LINES = 60;
const MAX_SECRET_LINE_LENGTH = 300;
const MAX_VALUE_LENGTH = 80;
/** Nothing past this is ever shown in a summary, so nothing past it is masked or searched. */
const MAX_TOLD_LENGTH = 4000;

/** Puts one log's records, objects and times into words, for findings and views alike. */
export class Describer {
  readonly times: Times;
  readonly #masksSecrets: boolean;
  #hasOneKind: boolean | undefined;

  constructor(
    readonly analysis: Analysis,
    zone: Zone = 'utc',
    masksSecrets = false,
  ) {
    this.times = new Times(analysis.log, zone);
    this.#masksSecrets = masksSecrets;
  }

  /** Secrets are masked here, before anything is cut: a cut could part a secret from the key that gives it away. */
  entry(record: number): RecordEntry {
    const entry = this.analysis.log.entry(record);
    if (!this.#masksSecrets) return entry;
    if (entry.format === 'text' && this.#continuesSecret(record, entry.message))
      return { ...entry, message: MASK, body: '' };
    const fields = entry.fields.map((field) => ({
      ...field,
      value: isSecretKey(field.key) ? MASK : maskSecrets(field.value),
    }));
    return { ...entry, message: maskSecrets(entry.message), body: maskSecrets(entry.body), fields };
  }

  /** Each line of a pasted key or manifest is a record of its own, and only the lines above it show what it is. */
  #continuesSecret(record: number, line: string): boolean {
    const { log } = this.analysis;
    let text = line;
    for (
      let before = record - 1;
      before >= Math.max(record - MAX_SECRET_LINES, 0) && log.statement[before] !== PIECE;
      before--
    ) {
      const { format, message, body } = log.entry(before);
      text = `${[message, body].filter(Boolean).join('\n').slice(-MAX_SECRET_LINE_LENGTH)}\n${text}`;
      if (format !== 'text') break;
    }
    return !maskSecrets(text).endsWith(maskSecrets(line).trimStart());
  }

  /** Other text that came from the log. */
  quote(text: string): string {
    return this.#masksSecrets ? maskSecrets(text) : text;
  }

  /** The shortest name that tells an object from the others in this log. */
  nameOf(object: KubeObject): string {
    const { resolver, list } = this.analysis.objects;
    this.#hasOneKind ??= list.every(({ kind }) => kind === list[0].kind);
    let other = resolver.named(object.name, undefined);
    while (other?.namespace === object.namespace) other = other.namesake;
    const name = other ? object.key : object.name;
    return this.#hasOneKind || !object.kind ? name : `${object.kind} ${name}`;
  }

  /** `L12`, or `file:12` when there are several files. */
  placeOf(record: number): string {
    const { log } = this.analysis;
    return `${log.files.length > 1 ? `${log.fileOf(record).name}:` : 'L'}${log.lineOf(record) + 1}`;
  }

  /** A record's message with its error, or an event's reason and text. */
  headline(entry: RecordEntry, object?: KubeObject): string {
    const event = readEvent(entry);
    if (event) return `${event.reason}: ${event.text.slice(0, MAX_TOLD_LENGTH)}`;
    const whole = entry.message.trim().slice(0, MAX_TOLD_LENGTH).replace(CONFLICT_ADVICE, '');
    const message = object ? withoutPrefix(whole, object.name) : whole;
    const error = (errorOf(entry) ?? exceptionIn(entry))?.slice(0, MAX_TOLD_LENGTH).replace(CONFLICT_ADVICE, '');
    if (error === undefined)
      return entry.body && /[:{[]$/.test(message) ? `${message} ${entry.body.slice(0, MAX_TOLD_LENGTH)}` : message;
    return /^(?:Reconciler error|Unhandled Error|)$/.test(message)
      ? error
      : `${message.replace(/[.:]$/, '')}: ${error}`;
  }

  /** The fields that say something beyond the record's object and controller. */
  tellingFields(entry: RecordEntry, object: KubeObject | undefined): RecordField[] {
    if (readEvent(entry)) return [];
    const isIdentity = (value: string): boolean =>
      object !== undefined &&
      ([object.name, object.namespace, object.key, object.kind, `${object.namespace}.${object.name}`].includes(value) ||
        (value.length < 2 * object.key.length + 40 && value.includes(`"${object.name}"`)));
    return entry.fields.filter(
      ({ key, value, isVolatile }) =>
        !isVolatile &&
        value !== '' &&
        !isIdentity(value) &&
        !(CONTEXT_KEY.test(key) && (object || key !== 'controller')),
    );
  }

  /** A record in one line of at most `length` characters. */
  say(record: number, length: number): string {
    const entry = this.entry(record);
    const object = this.analysis.objectOf(record);
    let text = shortened(this.headline(entry, object), length);
    for (const { key, value } of this.tellingFields(entry, object)) {
      const pair = ` ${key}=${briefValue(value)}`;
      if (text.length + pair.length > length) return `${text} …`;
      text += pair;
    }
    return text.trimStart();
  }
}

/** A value for a summary, with a reference as `namespace/name`. */
export function briefValue(value: string): string {
  const reference = /^\{"name": ?"([^"]+)"(?:, ?"namespace": ?"([^"]+)")?\}$/.exec(value);
  if (reference) return reference[2] ? `${reference[2]}/${reference[1]}` : reference[1];
  return shortened(value, MAX_VALUE_LENGTH);
}
