import { Log } from '../../src/core/analysis/log';
import { Slab } from '../../src/core/bytes/slab';
import type { Level } from '../../src/core/syntax/entry';
import { BUILT_IN_PROFILES } from '../../src/core/meaning/profiles';
import { Rulebook } from '../../src/core/meaning/profiles/rulebook';
import { CHUNK_BYTES } from '../../src/core/index/chunks';
import { LogFile } from '../../src/core/index/log-file';
import { MemorySource } from '../../src/core/index/memory-source';
import { Scanner } from '../../src/core/index/scanner';
import { Statements } from '../../src/core/meaning/statements';
import { CondensedRows } from '../../src/core/present/condensed';
import { recordsJson, summaryJson } from '../../src/core/present/json';
import { LogViews } from '../../src/core/present/log-views';
import type { View } from '../../src/core/present/view';

/** An array is a log's lines. */
export type LogInput = string | Uint8Array | readonly string[];

export interface AnalyseOptions {
  readonly chunkBytes?: number;
  /** Byte positions at which the index is brought up to date before more is appended. */
  readonly appendAt?: readonly number[];
  readonly rulebook?: Rulebook;
}

/** One line of `--records`. */
export interface RecordJson {
  line: number;
  endLine: number;
  format: string;
  time: string | null;
  level: Level | null;
  message: string;
  object: string | null;
  kind: string | null;
  group: string | null;
  controller: string | null;
  cycle: number | null;
  pattern: string;
  fields: Record<string, string>;
  file: string;
  pod?: string;
  inferred?: true;
  cut?: true;
}

export interface ObjectJson {
  kind: string | null;
  group: string | null;
  namespace: string | null;
  name: string;
  state: string;
  cycles: number;
  runs: number;
  pods: { name: string; replicaType: string | null; state: string; exitCode: number | null }[];
  status: string | null;
  errors: number;
  owner: string | null;
  replicas: { replicaType: string; running: number; expected: number | null }[];
  lives: { uid: string; line: number; state: string }[];
}

export interface FindingJson {
  kind: string;
  severity: string;
  object: string | null;
  objectGroup: string | null;
  line: number;
  count: number;
  message: string;
  group: number;
  ongoing: boolean | null;
  recovered: boolean | null;
  lastLine: number;
  time: string | null;
  lastTime: string | null;
  file: string;
}

/** What `--json` prints. */
export interface SummaryJson {
  lines: number;
  records: number;
  cycles: number;
  runs: number;
  levels: Record<Level, number>;
  inferredCycles: number;
  formats: Record<string, number>;
  notes: string[];
  controllers: {
    name: string | null;
    cycles: number;
    errors: number;
    timedCycles: number;
    medianMs: number | null;
    maxMs: number | null;
  }[];
  shownRecords?: number;
  cohorts: { kind: string | null; count: number; state: string; objects: string[] }[];
  objects: ObjectJson[];
  findings: FindingJson[];
}

const builtIn = new Rulebook(BUILT_IN_PROFILES);
const slab = Slab.ofSize(CHUNK_BYTES);

export function bytesOf(input: LogInput): Uint8Array {
  if (input instanceof Uint8Array) return input;
  return Buffer.from(typeof input === 'string' ? input : input.map((line) => `${line}\n`).join(''));
}

/** Runs the core on a log in memory. */
export function analyse(input: LogInput, options: AnalyseOptions = {}): LogViews {
  return analyseFiles({ 'operator.log': input }, options);
}

/** The same for several files, by name, merged by time. */
export function analyseFiles(inputs: Record<string, LogInput>, options: AnalyseOptions = {}): LogViews {
  const { chunkBytes, appendAt = [], rulebook = builtIn } = options;
  const statements = new Statements(rulebook);
  const files = Object.entries(inputs).map(([name, input]) => {
    const bytes = bytesOf(input);
    const { file, growTo } = growingFile(name, statements, chunkBytes);
    for (const size of [...appendAt, bytes.length].sort((a, b) => a - b)) growTo(bytes.subarray(0, size));
    return file;
  });
  return new LogViews(new Log(files, statements));
}

/** An empty file. `growTo` gives it all its bytes so far, and indexes the new ones. */
export function growingFile(name = 'operator.log', statements = new Statements(builtIn), chunkBytes?: number) {
  const scanner = new Scanner(statements.rulebook.keys);
  const source = new MemorySource(new Uint8Array());
  const file = new LogFile(name, source, statements);
  const index = () => {
    for (const chunk of file.newChunks(() => slab, chunkBytes))
      file.add(chunk, scanner.scan(chunk.slab, chunk.length, file.layout));
    file.settle();
  };
  const growTo = (bytes: Uint8Array) => {
    source.bytes = bytes;
    index();
    if (file.rescope()) index();
  };
  return { file, statements, growTo };
}

const viewOf = (views: LogViews | View): View => (views instanceof LogViews ? views.whole() : views);
const asPrinted = <T>(value: object): T => JSON.parse(JSON.stringify(value)) as T;

export function recordsOf(views: LogViews | View): RecordJson[] {
  return asPrinted([...recordsJson(viewOf(views))]);
}

export function summaryOf(views: LogViews | View): SummaryJson {
  const { totals, objects, findings } = summaryJson(viewOf(views));
  return asPrinted({ ...totals, objects: [...objects], findings: [...findings] });
}

/** The text of the condensed rows, without the header and the findings. */
export function rowsOf(views: LogViews | View): string[] {
  const rows = new CondensedRows(viewOf(views).shownRows, 'rows');
  return Array.from({ length: rows.pageCount }, (_, page) => rows.page(page, []).map(({ text }) => text)).flat();
}

export const resultOf = (views: LogViews) => ({
  records: recordsOf(views),
  summary: summaryOf(views),
  rows: rowsOf(views),
});
