import { hashOfNumber, stirHigh, stirLow } from '../bytes/hash';
import { ensure, PairTable } from '../bytes/tables';
import { Fingerprint } from '../index/fingerprint';
import type { RecordKey } from '../index/joiner';
import type { SharedDictionary } from '../index/log-file';
import type { RecordReader } from '../index/record-reader';
import { PIECE } from '../index/record-table';
import { MAX_STATEMENTS, refuseOver } from '../limits';
import { Forms } from '../patterns/forms';
import type { ProfileKeys } from '../syntax/formats/keys';
import type { Layout } from '../syntax/wrappers/wrapping';
import { Interpreter, type Reading } from './interpreter';
import { Models } from './models';
import { NameTables } from './name-tables';
import { keyOwnersOf, narrowerKeys } from './profiles/key-scope';
import type { Rulebook } from './profiles/rulebook';
import type { Statement } from './statement';

/** Every distinct thing that the logs of one session say. Each is interpreted once, when it is first seen. */
export class Statements implements SharedDictionary {
  /** As all profiles together read them. */
  readonly list: Statement[] = [];
  readonly keys: ProfileKeys;
  readonly fingerprint = new Fingerprint();
  readonly tables = new NameTables();
  readonly forms = new Forms();
  readonly #fingerprints = new PairTable();
  /** By fingerprint: its statement, or the measures that its records must share too to have the same one. */
  readonly #known: (number | readonly number[])[] = [];
  /** By pod number. */
  readonly #podHashes: number[] = [];
  #usesSignedKeys = false;
  readonly #models = new Models(this.tables);
  readonly #interpreter: Interpreter;
  readonly #rereadings = new Map<Rulebook, { interpreter: Interpreter; statements: Map<number, Statement> }>();

  constructor(readonly rulebook: Rulebook) {
    this.keys = rulebook.keys;
    this.#interpreter = new Interpreter(rulebook, this.tables, this.forms);
  }

  find(key: RecordKey): number {
    const number = this.#fingerprints.find(key.high, key.low);
    const known = number < 0 ? number : this.#known[number];
    if (typeof known === 'number') return known;
    const exact = this.#fingerprints.find(withMeasures(key, known, stirHigh), withMeasures(key, known, stirLow));
    return exact < 0 ? exact : (this.#known[exact] as number);
  }

  learn(key: RecordKey, reader: RecordReader): number {
    refuseOver(MAX_STATEMENTS, this.list.length + 1, 'distinct messages');
    const { statement, quotedMeasures } = this.#models.read(reader) ?? this.#interpret(reader);
    const number = this.list.push(statement) - 1;
    this.#podHashes[statement.pod] = reader.wrapping.podHash;
    this.#usesSignedKeys ||= keyOwnersOf(statement, this.rulebook).length > 0;
    const fingerprint = this.#fingerprints.add(key.high, key.low);
    const quoted = (this.#known[fingerprint] as number[] | undefined) ?? quotedMeasures;
    this.#known[fingerprint] = quoted.length === 0 ? number : quoted;
    if (quoted.length > 0)
      this.#known[this.#fingerprints.add(withMeasures(key, quoted, stirHigh), withMeasures(key, quoted, stirLow))] =
        number;
    return number;
  }

  tokenOf(high: number, low: number): number {
    return this.tables.tokens.add(high, low);
  }

  keysOfPods(numbers: Int32Array): Layout['keysOfPods'] {
    if (!this.#usesSignedKeys) return undefined;
    const used = [...new Set(numbers)].flatMap((number) => (number === PIECE ? [] : this.list[number]));
    const keys = [...narrowerKeys(used, this.rulebook)];
    return keys.length === 0 ? undefined : Object.fromEntries(keys.map(([pod, own]) => [this.#podHashes[pod], own]));
  }

  /** A statement as fewer profiles read it. `read` reads one of its records. */
  under(rulebook: Rulebook, number: number, read: () => RecordReader): Statement {
    const { interpreter, statements } = ensure(this.#rereadings, rulebook, () => ({
      interpreter: new Interpreter(rulebook, this.tables, this.forms),
      statements: new Map<number, Statement>(),
    }));
    return ensure(statements, number, () => interpreter.interpret(read()).statement);
  }

  #interpret(reader: RecordReader): Reading {
    const reading = this.#interpreter.interpret(reader);
    this.#models.add(reading);
    return reading;
  }
}

function withMeasures(key: RecordKey, indexes: readonly number[], stir: typeof stirHigh): number {
  let hash = stir(key.high, key.low);
  for (const index of indexes) hash = stir(hash, hashOfNumber(key.measures[key.firstMeasure + index]));
  return hash;
}
