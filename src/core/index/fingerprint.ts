import { BLANK, Byte, byteSet, find, skipBack, skipWhile } from '../bytes/ascii';
import { Hash, hashOfNumber, stirHigh, stirLow } from '../bytes/hash';
import type { Slab } from '../bytes/slab';
import { NumberList } from '../bytes/tables';
import { Role } from '../syntax/formats/keys';
import type { FieldSpan, Line, Span } from '../syntax/formats/line';
import { isMeasure, Tokenizer } from '../syntax/tokens';
import { findIdField, isCounted, isCycleName, isOneMeasure } from './field-values';
import { RecentTexts } from './recent-texts';

/** A dump can hold any number of measures. Those past this many count as part of the last. */
export const MAX_MEASURES_A_PART = 64;
const ARRAY_MARK = byteSet('[],');

/**
 * Splits a record in two without loss: its measures, and a hash of all the rest. Neither depends on the order of
 * its fields. Records with equal hashes share a statement.
 */
export class Fingerprint {
  readonly hash = new Hash();
  /** The hash of the record's cycle id; zero when it has none. */
  readonly id = new Hash();
  /** The message's, then the fields' by the hash of their keys, then one for the whole body. */
  readonly measures = new NumberList();
  /** By measure of a field: the hash of its key. */
  readonly #keyOfMeasure: number[] = [];
  readonly #part = new Hash();
  readonly #gap = new Hash();
  readonly #tokenizer = new Tokenizer();
  readonly #recent = new RecentTexts();

  take(line: Line, podHash: number): void {
    const { slab, message } = line;
    const { hash } = this;
    this.measures.count = 0;
    if (line.format) {
      hash.set(podHash, line.level);
      this.#mixVerbatim(slab, line.logger, 1);
      this.#mixVerbatim(slab, line.caller, 2);
      const { name } = line.format;
      this.#readPart(slab, message.start, message.end);
      hash.mix(
        this.#part.high,
        this.#part.low ^ ((name.charCodeAt(0) << 16) | (name.charCodeAt(1) << 8) | name.length),
      );
    } else this.#setText(slab, message.start, message.end, podHash);

    const idField = findIdField(line);
    this.#mixFields(line, idField);
    if (line.bodyStart < line.end) this.#mixBody(line, podHash);
    if (!idField) return this.id.set(0, 0);
    this.id.setBytes(slab, idField.start, idField.end);
    this.id.mix(idField.keyHash, podHash);
  }

  #mixFields({ slab, fields, fieldCount }: Line, idField: FieldSpan | undefined): void {
    const part = this.#part;
    const firstMeasure = this.measures.count;
    let high = 0;
    let low = 0;
    let seenKeys = 0;
    for (let i = 0; i < fieldCount; i++) {
      const field = fields[i];
      const { keyHash } = field;
      if (field.role === Role.Header) continue;
      const sorted = this.measures.count;
      this.#readField(slab, field);
      if (field === idField) part.mix(1, isCounted(slab.bytes, field) ? 1 : 0);
      // Among fields with one key, order does count.
      let key = keyHash;
      if (seenKeys & (1 << keyHash)) for (let j = 0; j < i; j++) if (fields[j].keyHash === keyHash) key++;
      seenKeys |= 1 << keyHash;
      high = (high + stirHigh(stirHigh(part.high, key), part.low)) | 0;
      low = (low + stirLow(stirLow(part.low, key), part.high)) | 0;
      if (this.measures.count > sorted) this.#sortIn(firstMeasure, sorted, keyHash);
    }
    if (fieldCount > 0) this.hash.mix(high, low);
  }

  #readField(slab: Slab, field: FieldSpan): void {
    if (field.role === Role.Content) return this.#readPart(slab, field.start, field.end);
    if (isCycleName(field)) return this.#part.set(1, 1);
    if (!isOneMeasure(slab.bytes, field)) return this.#readPart(slab, field.start, field.end);
    const tokenizer = this.#tokenizer;
    tokenizer.open(slab, field.start, field.end);
    tokenizer.stepOverAll();
    this.measures.push(tokenizer.value);
    this.#part.set(2, tokenizer.kind);
  }

  /** Moves the measures from `sorted` on, which are one field's, to their place among those of the other fields. */
  #sortIn(first: number, sorted: number, keyHash: number): void {
    const { values, count } = this.measures;
    const keys = this.#keyOfMeasure;
    for (let next = sorted; next < count; next++) {
      const value = values[next];
      let at = next;
      for (; at > first && keys[at - 1 - first] > keyHash; at--) {
        values[at] = values[at - 1];
        keys[at - first] = keys[at - 1 - first];
      }
      values[at] = value;
      keys[at - first] = keyHash;
    }
  }

  /** Adds a text's measures, and leaves the hash of the rest of it in `#part`. */
  #readPart(slab: Slab, start: number, end: number): void {
    const part = this.#part;
    part.setBytes(slab, start, end);
    if (this.#recent.recall(part, this.measures)) return;
    const { high, low } = part;
    const first = this.measures.count;
    this.#takeMeasures(slab, start, end);
    this.#recent.remember(high, low, part, this.measures, first);
  }

  #takeMeasures(slab: Slab, start: number, end: number): void {
    const { measures } = this;
    const part = this.#part;
    const tokenizer = this.#tokenizer;
    const gap = this.#gap;
    const full = measures.count + MAX_MEASURES_A_PART;
    let done = start;
    for (tokenizer.open(slab, start, end); tokenizer.step();) {
      if (!isMeasure(tokenizer.kind)) continue;
      if (done === start) part.set(0, 0);
      gap.setBytes(slab, done, tokenizer.start);
      part.mix(gap.high, gap.low ^ tokenizer.kind);
      done = tokenizer.end;
      if (measures.count < full) measures.push(tokenizer.value);
      else measures.values[full - 1] = stirHigh(hashOfNumber(measures.values[full - 1]), hashOfNumber(tokenizer.value));
    }
    if (done === start) return;
    gap.setBytes(slab, done, end);
    part.mix(gap.high, gap.low);
  }

  /** Hashes a line of plain text, whatever its indentation, unless that is all that sets it apart from filler. */
  #setText(slab: Slab, start: number, end: number, podHash: number): void {
    const text = skipWhile(slab.bytes, start, end, BLANK);
    this.#readPart(slab, text, skipBack(slab.bytes, text, end, BLANK));
    this.hash.set(podHash, text > start && text < end ? ARRAY_MARK[slab.bytes[text]] : 0);
    this.hash.mix(this.#part.high, this.#part.low);
  }

  /** Mixes in each later line as the joiner does, so that a record hashes the same read whole or by lines. */
  #mixBody({ slab, bodyStart, end }: Line, podHash: number): void {
    const { hash, measures } = this;
    const { count } = measures;
    let bodyMeasure: number | undefined;
    for (let start = bodyStart, lineEnd; start < end; start = lineEnd + 1) {
      lineEnd = find(slab.bytes, start, end, Byte.LineFeed);
      if (skipWhile(slab.bytes, start, lineEnd, BLANK) === lineEnd) continue;
      const { high, low } = hash;
      this.#setText(slab, start, lineEnd, podHash);
      hash.set(stirHigh(high, hash.high), stirLow(low, hash.low));
      bodyMeasure = inOneMeasure(bodyMeasure ?? 0, measures.values, count, measures.count - count);
      measures.count = count;
    }
    if (bodyMeasure !== undefined) measures.push(bodyMeasure);
  }

  #mixVerbatim(slab: Slab, { start, end }: Span, key: number): void {
    if (start >= end) return;
    this.#part.setBytes(slab, start, end);
    this.hash.mix(this.#part.high, this.#part.low ^ key);
  }
}

/** Adds a line's measures to the one that stands for all of a body's. */
export function inOneMeasure(soFar: number, measures: Float64Array, first: number, count: number): number {
  for (let i = first; i < first + count; i++) soFar = stirHigh(soFar, hashOfNumber(measures[i]));
  return soFar;
}
