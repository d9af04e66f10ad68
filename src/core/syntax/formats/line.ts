import { DIGIT, skipWhile } from '../../bytes/ascii';
import { Memo } from '../../bytes/memo';
import { Slab } from '../../bytes/slab';
import { MAX_FIELDS } from '../../limits';
import type { Format } from './format';
import { type ProfileKeys, Role, roleOfKey } from './keys';
import { Rank } from './levels';
import { Stamp } from './stamp';

const KEY_BUCKETS = 2048;
/** An Ansible operator numbers each run with 63 random bits. */
const MIN_RUN_DIGITS = 15;

export class Span {
  start = 0;
  end = 0;
  quoting = Quoting.None;

  set(start: number, end: number, quoting = Quoting.None): void {
    this.start = start;
    this.end = end;
    this.quoting = quoting;
  }

  get isEmpty(): boolean {
    return this.end <= this.start;
  }
}

export enum Quoting {
  None,
  /** The inside of a JSON or Go string. */
  Escaped,
  /** The lines of a klog `key=<` block, each with a tab added. */
  Block,
}

export class FieldSpan extends Span {
  keyStart = 0;
  keyEnd = 0;
  keyHash = 0;
  keyHashLow = 0;
  /** Set for a field that the layout implies and does not spell out. */
  impliedKey = '';
  role = Role.Content;
}

/** What may follow a record's first line and still belong to it. */
export enum Manner {
  /** Newlines in it are escaped: only a stack or indented lines can follow. */
  Sealed,
  /** Its message is written raw and can run on. */
  Raw,
  /** Raw, and its fields may still come at the end of a later line. */
  AwaitsFields,
  /** It ends in a colon or an open bracket, so more is expected. */
  Invites,
  /** YAML is being printed under it. */
  Dump,
  /** Output of any kind is being printed under it, up to a rule of dashes. */
  Banner,
  /** It opened a block that a later line closes. */
  Block,
}

/**
 * One line, or one whole record, as positions in its bytes. Wrappers narrow it and a format marks its
 * parts. A single instance is reused for every line, so reading allocates nothing.
 */
export class Line {
  slab = Slab.ofSize(0);
  start = 0;
  end = 0;
  /** The end of the first line, when a whole record is being read. */
  firstEnd = 0;

  format: Format | undefined = undefined;
  level: number = Rank.None;
  manner = Manner.Sealed;
  readonly stamp = new Stamp();
  readonly message = new Span();
  readonly logger = new Span();
  readonly caller = new Span();
  readonly fields: FieldSpan[] = [];
  fieldCount = 0;
  /** Where the text that is neither message nor fields begins. */
  bodyStart = 0;

  #profileKeys: ProfileKeys;
  #roles: Memo;
  readonly #rolesByKeys = new WeakMap<ProfileKeys, Memo>();
  readonly #keys = new Array<{ high: number; low: number; key: string } | undefined>(KEY_BUCKETS);
  readonly #leading = new Stamp();
  #leadingAt = -1;

  constructor(keys: ProfileKeys) {
    this.#roles = this.#rolesUnder((this.#profileKeys = keys));
  }

  useKeys(keys: ProfileKeys): void {
    if (keys !== this.#profileKeys) this.#roles = this.#rolesUnder((this.#profileKeys = keys));
  }

  #rolesUnder(keys: ProfileKeys): Memo {
    const roles = this.#rolesByKeys.get(keys) ?? new Memo(KEY_BUCKETS, (key) => roleOfKey(key, keys));
    this.#rolesByKeys.set(keys, roles);
    return roles;
  }

  /** Points at other bytes. */
  show(slab: Slab, start: number, end: number, firstEnd: number): void {
    this.slab = slab;
    this.start = start;
    this.end = end;
    this.firstEnd = firstEnd;
    this.#leadingAt = -1;
  }

  /** Forgets what a format marked. */
  clear(): void {
    this.format = undefined;
    this.level = Rank.None;
    this.manner = Manner.Sealed;
    this.stamp.clear();
    this.message.set(0, 0);
    this.logger.set(0, 0);
    this.caller.set(0, 0);
    this.fieldCount = 0;
    this.bodyStart = this.firstEnd;
  }

  /** The date and time that the line begins with. Many formats and wrappers ask, so it is read once. */
  leadingDate(): Stamp | undefined {
    const leading = this.#leading;
    if (this.#leadingAt !== this.start) {
      this.#leadingAt = this.start;
      if (!leading.readDate(this.slab.bytes, this.start, this.firstEnd)) leading.end = -1;
    }
    return leading.end < 0 ? undefined : leading;
  }

  addField(keyStart: number, keyEnd: number, start: number, end: number, quoting: Quoting): FieldSpan {
    if (this.fieldCount === MAX_FIELDS) {
      const last = this.fields[MAX_FIELDS - 1];
      last.set(last.start, end);
      last.role = Role.Content;
      return last;
    }
    const field = this.#nextField(start, end, quoting);
    field.keyStart = keyStart;
    field.keyEnd = keyEnd;
    field.impliedKey = '';
    field.role = this.#roles.get(this.slab, keyStart, keyEnd);
    if (field.role === Role.NameOrRun) {
      const isRun = end - start >= MIN_RUN_DIGITS && skipWhile(this.slab.bytes, start, end, DIGIT) === end;
      field.role = isRun ? Role.CycleId : Role.Content;
    }
    field.keyHash = this.#roles.hash.high;
    field.keyHashLow = this.#roles.hash.low;
    return field;
  }

  /** The same string each time for the same key, which makes comparing and looking it up nearly free. */
  keyOf({ keyHash, keyHashLow, keyStart, keyEnd }: FieldSpan): string {
    const bucket = keyHash & (KEY_BUCKETS - 1);
    const known = this.#keys[bucket];
    if (known?.high === keyHash && known.low === keyHashLow) return known.key;
    // Use as a property name is what makes V8 intern a string.
    const [key] = Object.keys({ [this.slab.text(keyStart, keyEnd)]: 0 });
    this.#keys[bucket] = { high: keyHash, low: keyHashLow, key };
    return key;
  }

  addImpliedField(key: string, role: Role, start: number, end: number): void {
    if (this.fieldCount === MAX_FIELDS) return;
    const field = this.#nextField(start, end, Quoting.None);
    field.impliedKey = key;
    field.role = role;
    field.keyHash = key.length;
  }

  #nextField(start: number, end: number, quoting: Quoting): FieldSpan {
    if (this.fieldCount === this.fields.length) this.fields.push(new FieldSpan());
    const field = this.fields[this.fieldCount++];
    field.set(start, end, quoting);
    return field;
  }
}
