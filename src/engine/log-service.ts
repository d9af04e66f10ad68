import { open } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../core/limits';
import type { Rulebook } from '../core/meaning/profiles/rulebook';
import type { FilterTools, LogViews } from '../core/present/log-views';
import { EditorText } from './inputs/editor-text';
import { FileChanged } from './inputs/file-source';
import type { Input } from './inputs/input';
import { openPaths } from './inputs/paths';
import { StreamInput } from './inputs/stream-input';
import type { HostFunctions, WorkerFunctions, WorkerSetup } from './protocol';
import { Queries } from './queries';
import { reasonOf } from './reason';
import { compilePattern, loadRulebook } from './rules';
import { Session } from './session';
import { SnapshotGate } from './snapshot-gate';

const POLL_INTERVAL = 50;
/** A file that is not followed is only looked at this often, until it is seen to grow. */
const IDLE_POLL_INTERVAL = 100;
/** How long a filter works before it lets other questions in. */
const FILTER_SLICE = 20;
const SAVE_BYTES = 1 << 22;

/** One log's life in its worker: keeps the analysis current and answers the editor. */
export class LogService implements WorkerFunctions {
  readonly #setup: WorkerSetup;
  readonly #host: HostFunctions;
  readonly #rulebook: Rulebook;
  readonly #stream = new PassThrough();
  readonly #gate = new SnapshotGate<Queries>();
  #text: EditorText | undefined;
  #session: Session | undefined;
  #mustReopen = false;
  #queries: Queries | undefined;
  #updating: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #isLive: boolean;
  #lineCount = Infinity;
  #filterNumber = 0;

  constructor(setup: WorkerSetup, host: HostFunctions) {
    this.#setup = setup;
    this.#host = host;
    this.#isLive = setup.follows;
    const { rulebook, problems } = loadRulebook(setup.profiles);
    this.#rulebook = rulebook;
    for (const problem of problems) host.warn(problem);
  }

  async ask(query: keyof Queries, args: unknown[]): Promise<unknown> {
    const run = (): Promise<unknown> =>
      this.#gate.read((queries) => (queries[query] as (...args: unknown[]) => unknown).apply(queries, args));
    try {
      return await run();
    } catch (error) {
      if (!(error instanceof FileChanged)) throw error;
      await this.#update();
      return run();
    }
  }

  setText(piece: number, text: string): void {
    this.#mustReopen ||= !this.#text;
    (this.#text ??= new EditorText(this.#setup.name, this.#setup.paths[0])).set(piece, text);
  }

  useDisk(): void {
    this.#text = undefined;
    this.#mustReopen = true;
  }

  append(bytes: Uint8Array): void {
    this.#stream.write(bytes);
  }

  refresh(): Promise<void> {
    this.#text?.commit();
    return this.#update(this.#mustReopen);
  }

  async save(path: string): Promise<void> {
    const { source } = this.#session!.inputs[0];
    const file = await open(path, 'w');
    try {
      for (let position = 0, { size } = source; position < size; position += SAVE_BYTES) {
        const bytes = new Uint8Array(Math.min(SAVE_BYTES, size - position));
        source.read(bytes, position);
        await file.appendFile(bytes);
      }
    } finally {
      await file.close();
    }
  }

  /** Stops looking for new bytes, and lets go of the files. */
  async dispose(): Promise<void> {
    await this.#updating;
    clearTimeout(this.#timer);
    this.#session?.dispose();
  }

  /** Updates run one at a time. */
  #update(reopens = false): Promise<void> {
    if (reopens) this.#mustReopen = false;
    return (this.#updating = this.#updating.then(async () => {
      clearTimeout(this.#timer);
      await this.#gate.close();
      const start = performance.now();
      try {
        const views = await (reopens || !this.#session ? this.#open() : this.#session).update();
        if (views) this.#publish(views, true);
        else this.#gate.open(this.#queries!);
      } catch (error) {
        // A file that changes under a read is simply read again, and questions wait for that.
        if (!(error instanceof FileChanged)) {
          this.#gate.fail(error as Error);
          return this.#host.failed(reasonOf(error));
        }
      }
      // Resting in step with the work leaves time for questions on a huge log that never stops growing.
      const rest = this.#isLive ? Math.max(POLL_INTERVAL, (performance.now() - start) / 4) : IDLE_POLL_INTERVAL;
      if (!this.#text) this.#timer = setTimeout(() => void this.#update(), rest);
    }));
  }

  #open(): Session {
    const { name, paths, follows } = this.#setup;
    if (this.#session?.inputs[0] !== this.#text) this.#session?.dispose();
    this.#lineCount = Infinity;
    const sent: Input | undefined =
      this.#text ?? (paths.length === 0 ? new StreamInput(name, this.#stream) : undefined);
    const { inputs, notes } = sent ? { inputs: [sent], notes: [] } : openPaths(paths, follows ? 'everything' : 'no');
    let shown = 0;
    const onProgress = (fraction: number): void => {
      if (performance.now() - shown < 200) return;
      shown = performance.now();
      this.#host.progress(fraction);
    };
    return (this.#session = new Session(inputs, this.#rulebook, {
      notes,
      onProgress,
      onPreview: (views) => this.#publish(views, false),
    }));
  }

  #publish(views: LogViews, isComplete: boolean): void {
    const { totals } = views.summary;
    const { inputs, edition } = this.#session!;
    if (isComplete) {
      this.#isLive ||= !this.#text && totals.lines > this.#lineCount;
      this.#lineCount = totals.lines;
    }
    const files = inputs.map(({ path, source }) => ({ path, size: source.size }));
    this.#queries = new Queries({ views, edition, files }, () => this.#filterTools());
    if (!this.#isLive) this.#queries.warmUp();
    this.#gate.open(this.#queries);
    const verdict = isComplete ? views.whole().verdict : undefined;
    this.#host.changed({ edition, totals, verdict, fileCount: inputs.length, isComplete, isLive: this.#isLive });
  }

  #filterTools(): FilterTools {
    const number = ++this.#filterNumber;
    let sliceStart = performance.now();
    const pause = async (): Promise<void> => {
      await setImmediate();
      if (number !== this.#filterNumber && !this.#isLive) throw new Refusal('the filter was replaced by another');
      sliceStart = performance.now();
    };
    return { compilePattern, pause: () => (performance.now() - sliceStart > FILTER_SLICE ? pause() : undefined) };
  }
}
