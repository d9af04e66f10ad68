import { open } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../core/limits';
import type { Rulebook } from '../core/meaning/profiles/rulebook';
import type { FilterTools, LogViews } from '../core/present/log-views';
import { BaselineSource } from './baseline-source';
import { type OpenedPart, openPart } from './bundle/parts';
import { EditorText } from './inputs/editor-text';
import { FileChanged } from './inputs/file-source';
import type { Input } from './inputs/input';
import { openPaths } from './inputs/paths';
import { StreamInput } from './inputs/stream-input';
import { Poller } from './poller';
import type { HostFunctions, LogStatus, Questions, WorkerFunctions, WorkerSetup } from './protocol';
import { throttled } from './progress';
import { Queries } from './queries';
import { reasonOf } from './reason';
import { compilePattern, loadRulebook } from './rules';
import { Session, type Snapshot } from './session';
import { SnapshotGate } from './snapshot-gate';

/** How long a filter works before it lets other questions in. */
const FILTER_SLICE = 20;
const SAVE_BYTES = 1 << 22;

/** One log's life in its worker: keeps the analysis current and answers the editor. */
export class LogService implements WorkerFunctions {
  readonly #setup: WorkerSetup;
  readonly #host: HostFunctions;
  readonly #poller: Poller;
  readonly #stream = new PassThrough();
  readonly #gate = new SnapshotGate<Queries>();
  #rulebook!: Rulebook;
  #text: EditorText | undefined;
  #session: Session | undefined;
  /** Set while the log is part of a bundle. */
  #part: OpenedPart | undefined;
  #profiles: readonly unknown[] = [];
  #baseline: BaselineSource | undefined;
  #mustReopen = false;
  #queries: Queries | undefined;
  #updating: Promise<void> = Promise.resolve();
  #status: LogStatus | undefined;
  #isDisposed = false;
  #isLive: boolean;
  #lineCount = Infinity;
  #filterNumber = 0;

  constructor(setup: WorkerSetup, host: HostFunctions) {
    this.#setup = setup;
    this.#host = host;
    this.#isLive = setup.follows;
    this.#poller = new Poller(setup.paths, () => void this.#update());
    this.setProfiles(setup.profiles);
  }

  async ask(query: keyof Questions, args: unknown[]): Promise<unknown> {
    const run = (): Promise<unknown> =>
      this.#gate.read((queries) =>
        (queries[query as keyof Queries] as (...args: unknown[]) => unknown).apply(queries, args),
      );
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

  setProfiles(profiles: readonly unknown[]): void {
    const { rulebook, problems } = loadRulebook(profiles);
    this.#rulebook = rulebook;
    this.#profiles = profiles;
    // What its bundle says of a component depends on them too.
    this.#mustReopen ||= this.#part?.judge !== undefined;
    for (const problem of problems) this.#host.warn(problem);
  }

  append(bytes: Uint8Array): void {
    this.#stream.write(bytes);
    this.#poller.wake();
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
    this.#isDisposed = true;
    await this.#updating;
    this.#poller.cancel();
    this.#closeSession();
    this.#baseline?.dispose();
  }

  /** Updates run one at a time. */
  #update(reopens = false): Promise<void> {
    if (reopens) this.#mustReopen = false;
    return (this.#updating = this.#updating.then(async () => {
      if (this.#isDisposed) return;
      this.#poller.cancel();
      await this.#gate.close();
      const start = performance.now();
      let hasChanged = true;
      try {
        if (reopens) this.#closeSession();
        this.#session ??= await this.#open();
        if (this.#session.rulebook !== this.#rulebook) this.#session = this.#session.withRulebook(this.#rulebook);
        const snapshot = await this.#read(this.#session);
        hasChanged = snapshot !== undefined;
        if (snapshot) this.#publish(snapshot, true);
        else this.#keepAnalysis();
      } catch (error) {
        // A file that changes under a read is simply read again, and questions wait for that.
        if (!(error instanceof FileChanged)) {
          this.#gate.fail(error as Error);
          return this.#host.failed(reasonOf(error));
        }
      }
      // Resting in step with the work leaves time for questions on a huge log that never stops growing.
      if (!this.#text) this.#poller.schedule(hasChanged, (performance.now() - start) / 4);
    }));
  }

  /** Undefined if nothing has changed. */
  async #read(session: Session): Promise<Snapshot | undefined> {
    const { baseline } = this.#setup;
    this.#baseline ??= baseline && (await BaselineSource.open(baseline, this.#rulebook, this.#part?.member));
    const views = await session.update();
    const snapshot = views && session.snapshotOf(this.#part?.judge?.(views) ?? views);
    return this.#baseline ? this.#baseline.update(snapshot, session.rulebook) : snapshot;
  }

  #closeSession(): void {
    if (this.#session?.inputs[0] !== this.#text) this.#session?.dispose();
    this.#part?.dispose();
    this.#session = this.#part = undefined;
  }

  async #open(): Promise<Session> {
    const { name, paths, follows, capture, bundle } = this.#setup;
    this.#lineCount = Infinity;
    const onProgress = throttled((fraction) => this.#host.progress(fraction));
    const onPreview = (views: LogViews): void => this.#publish(this.#session!.snapshotOf(views), false);
    if (bundle) {
      const part = (this.#part = await openPart(paths, bundle, this.#profiles, onProgress));
      return new Session(part.inputs, this.#rulebook, {
        ...part.reading,
        onPreview: part.judge ? undefined : onPreview,
      });
    }
    const sent: Input | undefined =
      this.#text ?? (paths.length === 0 ? new StreamInput(name, this.#stream, capture) : undefined);
    const { inputs, notes } = sent ? { inputs: [sent], notes: [] } : openPaths(paths, follows ? 'everything' : 'no');
    return new Session(inputs, this.#rulebook, { notes, onProgress, onPreview });
  }

  #publish(snapshot: Snapshot, isComplete: boolean): void {
    const { views, edition, files } = snapshot;
    const { totals } = views.summary;
    if (isComplete) {
      this.#isLive ||= !this.#text && totals.lines > this.#lineCount;
      this.#lineCount = totals.lines;
    }
    this.#queries = new Queries(snapshot, () => this.#filterTools());
    if (!this.#isLive) this.#queries.warmUp();
    this.#gate.open(this.#queries);
    const verdict = isComplete ? views.whole().verdict : undefined;
    const [fileCount, isLive, missing] = [files.length, this.#isLive, this.#missing()];
    this.#host.changed((this.#status = { edition, totals, verdict, fileCount, isComplete, isLive, missing }));
  }

  #keepAnalysis(): void {
    this.#gate.open(this.#queries!);
    const missing = this.#missing();
    if (missing.join() !== this.#status!.missing.join())
      this.#host.changed((this.#status = { ...this.#status!, missing }));
  }

  #missing(): string[] {
    return this.#session!.inputs.filter(({ isMissing }) => isMissing).map(({ name }) => name);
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
