import type { Analysis } from '../../analysis/analysis';
import type { KubeObject } from '../../analysis/kube-object';
import { withoutAuditColumns } from '../../syntax/payloads/audit';
import { readEvent } from '../../syntax/payloads/event';
import { maskedEntry } from '../../redact/masked-entry';
import { maskSecrets, maskSecretShapes } from '../../redact/secrets';
import type { RecordEntry, RecordField } from '../../index/record-reader';
import { PIECE } from '../../index/record-table';
import { ensure } from '../../bytes/tables';
import { isCycleName } from '../../index/field-values';
import { spellsOut } from '../../meaning/subject';
import { type PiecedPart, piecesOf } from './pieces';
import { withDump } from './dumps';
import { errorOf, exceptionIn, isErrorKey } from '../../meaning/failures';
import { withoutPrefix } from '../../meaning/phrasing';
import { Times, type Zone } from './times';
import { shortened } from './units';

/** Keys that only repeat what a row's other columns say. */
const CONTEXT_KEY =
  /^(?:controller|reconciler|component$|gvk$|func$|file$|uid$|commit$|logger$|kind$|stack_?trace$|errorVerbose$)/i;
const CONFLICT_ADVICE = '; please apply your changes to the latest version and try again';
const MAX_VALUE_LENGTH = 80;
const MAX_CACHED_RECORDS = 64;
/** A field is the log's letterhead if it has one value in most of a sample of records, from many lines of code. */
const LETTERHEAD = { sample: 200, share: 0.6, origins: 6 };
/** Nothing past this is ever shown in a summary, so nothing past it is searched. */
const MAX_TOLD_LENGTH = 4000;

/** Puts one log's records, objects and times into words, for findings and views alike. */
export class Describer {
  readonly times: Times;
  readonly #decoded = new Map<number, { entry: RecordEntry; pieces?: PiecedPart[] }>();
  #letterhead: Set<string> | undefined;
  #hasOneKind: boolean | undefined;

  constructor(
    readonly analysis: Analysis,
    zone: Zone = 'utc',
    readonly masksSecrets = false,
  ) {
    this.times = new Times(analysis.log, zone);
  }

  entry(record: number): RecordEntry {
    return this.#decode(record).entry;
  }

  pieces(record: number): readonly PiecedPart[] {
    const decoded = this.#decode(record);
    return (decoded.pieces ??= piecesOf(this.analysis, record, decoded.entry));
  }

  #decode(record: number): { entry: RecordEntry; pieces?: PiecedPart[] } {
    if (this.#decoded.size > MAX_CACHED_RECORDS) this.#decoded.clear();
    const { log } = this.analysis;
    return ensure(this.#decoded, record, () => ({
      entry: this.masksSecrets ? maskedEntry(log, record) : log.entry(record),
    }));
  }

  /** Other text that came from the log. */
  quote(text: string): string {
    return this.masksSecrets ? maskSecrets(text) : text;
  }

  /** Text put together from names, states and notes, which no key introduces. Call it before the text is cut. */
  phrase(text: string): string {
    return this.masksSecrets ? maskSecretShapes(text) : text;
  }

  /** The shortest name that tells an object from the others in this log. */
  nameOf(object: KubeObject): string {
    const { resolver, list } = this.analysis.objects;
    this.#hasOneKind ??= list.every(({ kind }) => kind === list[0].kind);
    let other = resolver.named(object.name, undefined);
    while (other?.namespace === object.namespace) other = other.namesake;
    const name = this.phrase(other ? object.key : object.name);
    return (this.#hasOneKind && !object.hasRival) || !object.kind ? name : `${object.distinctKind} ${name}`;
  }

  /** `L12`, or `file:12` when there are several files. */
  placeOf(record: number): string {
    const { log } = this.analysis;
    return `${log.files.length > 1 ? `${this.phrase(log.fileOf(record).name)}:` : 'L'}${log.lineOf(record) + 1}`;
  }

  /** A record's message with its error, or an event's reason and text. `written` is the record before any rewording. */
  headline(entry: RecordEntry, object?: KubeObject, written = entry): string {
    const event = readEvent(entry) ?? readEvent(written);
    if (event) return `${event.reason}: ${event.text.slice(0, MAX_TOLD_LENGTH)}`;
    const whole = withoutAuditColumns(entry.message.trim().slice(0, MAX_TOLD_LENGTH)).replace(CONFLICT_ADVICE, '');
    const message = object ? this.#withoutPrefix(whole, written.message.trim(), object) : whole;
    const error = (errorOf(entry) ?? exceptionIn(entry))?.slice(0, MAX_TOLD_LENGTH).replace(CONFLICT_ADVICE, '');
    if (error === undefined)
      return entry.body && /[:{[]$/.test(message)
        ? withDump(message, entry.body, object?.name).slice(0, MAX_TOLD_LENGTH)
        : message;
    return /^(?:Reconciler error|Unhandled Error|)$/.test(message)
      ? error
      : `${message.replace(/[.:]$/, '')}: ${error}`;
  }

  /** The fields that say something beyond the record's object and controller. */
  tellingFields(entry: RecordEntry, object: KubeObject | undefined): RecordField[] {
    if (readEvent(entry)) return [];
    return entry.fields.filter(
      (field) =>
        !isCycleName(field) &&
        !isErrorKey(field.key) &&
        !/^(?:|\{\}|\[\])$/.test(field.value) &&
        !(object && spellsOut(field.value, object)) &&
        !(CONTEXT_KEY.test(field.key) && (object || field.key !== 'controller')),
    );
  }

  /** Whether most of the log's lines carry this field with this value, whatever they are about. */
  isEverywhere(key: string, value: string): boolean {
    return (this.#letterhead ??= this.#findLetterhead()).has(`${key}=${value}`);
  }

  /** A text with `*` for the name and the namespace of a record's own object. */
  withoutOwnName(text: string, record: number): string {
    const { name = '', namespace = '' } = this.analysis.log.statementOf(record).subject ?? {};
    return [name, namespace].filter(Boolean).reduce((rest, own) => rest.replace(own, '*'), text);
  }

  #withoutPrefix(message: string, written: string, { name }: KubeObject): string {
    const prefix = written.slice(0, written.length - withoutPrefix(written, name, this.analysis.log.rulebook).length);
    // Summing up its values can change a prefix's length, but not how many blanks it has.
    const blanks = prefix.split(' ').length - 1;
    return message.startsWith(prefix)
      ? message.slice(prefix.length)
      : message.replaceAll(', ', ',\0').split(' ').slice(blanks).join(' ').replaceAll('\0', ' ');
  }

  #findLetterhead(): Set<string> {
    const { log } = this.analysis;
    const step = Math.max(log.count / LETTERHEAD.sample, 1);
    const sightings = new Map<string, number[]>();
    let sampled = 0;
    for (let at = 0; at < log.count; at += step) {
      const record = Math.floor(at);
      if (log.statement[record] === PIECE) continue;
      sampled++;
      for (const { key, value } of log.entry(record).fields)
        ensure(sightings, `${key}=${value}`, () => []).push(log.statementOf(record).form.origin);
    }
    const isLetterhead = (origins: number[]): boolean =>
      origins.length >= sampled * LETTERHEAD.share && new Set(origins).size >= LETTERHEAD.origins;
    return new Set([...sightings].flatMap(([pair, origins]) => (isLetterhead(origins) ? pair : [])));
  }
}

/** A value for a summary, with a reference as `namespace/name`. */
export function briefValue(value: string): string {
  const reference = /^\{"name": ?"([^"]+)"(?:, ?"namespace": ?"([^"]+)")?\}$/.exec(value);
  if (reference) return reference[2] ? `${reference[2]}/${reference[1]}` : reference[1];
  return shortened(value, MAX_VALUE_LENGTH);
}
