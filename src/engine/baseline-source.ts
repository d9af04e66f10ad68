import { counterpartOf } from '../core/baseline/bundles';
import type { ComponentPlan } from '../core/bundle/components';
import type { Rulebook } from '../core/meaning/profiles/rulebook';
import { Baseline, splitAt } from '../core/present/baseline/baseline';
import { recordAtLine } from './bookmarks';
import { BundleReader } from './bundle/reader';
import { isBundle } from './bundle/recognition';
import { selectLogs } from './bundle/selection';
import { openPaths } from './inputs/paths';
import { Session, type Snapshot } from './session';

/** Where the good run is: at a path, or before a line of one of the log's own files. */
export type BaselineAddress = { readonly name: string } & (
  { readonly path: string } | { readonly file: number; readonly line: number }
);

/** For a log that is one component of a bundle: its name, and all of that bundle's components. */
export interface Membership {
  readonly name: string;
  readonly plans: readonly ComponentPlan[];
}

/** Keeps a log's comparison with its good run current, whichever of them changes. */
export class BaselineSource {
  #session: Session | undefined;
  #reader: BundleReader | undefined;
  #good: { readonly snapshot: Snapshot; readonly baseline: Baseline } | undefined;
  #bad: Snapshot | undefined;
  #isPending = false;

  private constructor(readonly address: BaselineAddress) {}

  /** Of a good bundle, a component is compared with its counterpart, and any other log with all logs merged. */
  static async open(address: BaselineAddress, rulebook: Rulebook, member?: Membership): Promise<BaselineSource> {
    const source = new BaselineSource(address);
    if (!('path' in address)) return source;
    if (!(await isBundle(address.path))) {
      source.#session = new Session(openPaths([address.path], 'no').inputs, rulebook);
      return source;
    }
    const reader = await BundleReader.open([address.path], { profiles: [], threads: undefined }, () => undefined);
    source.#reader = reader;
    try {
      const twin = member && counterpartOf(member.name, member.plans, (await reader.survey()).plans);
      if (member && !twin) return source;
      const { inputs, ...reading } = await selectLogs(reader, twin ? [twin.name] : []);
      source.#session = new Session(inputs, rulebook, reading);
      return source;
    } catch (error) {
      source.dispose();
      throw error;
    } finally {
      await reader.rest();
    }
  }

  /** `changed` is the log's new state, if it has one. Undefined if neither run has changed. */
  async update(changed: Snapshot | undefined, rulebook: Rulebook): Promise<Snapshot | undefined> {
    const { address } = this;
    const bad = changed ?? this.#bad!;
    // A read of the good log may fail and be tried again.
    const isPending = changed !== undefined || this.#isPending;
    [this.#bad, this.#isPending] = [bad, isPending];
    const hasChanged = (await this.#readGood(rulebook)) || isPending;
    this.#isPending = false;
    if (!hasChanged) return undefined;
    const { views } = bad;
    const noted = (note: string): Snapshot => ({
      ...bad,
      views: views.with({ notes: [note, ...views.summary.notes] }),
    });
    if (this.#good) return { ...bad, views: views.comparedWith(this.#good.baseline), good: this.#good.snapshot };
    if ('path' in address) return noted(`${address.name} has no log of this component to compare with`);
    const split = splitAt(views.analysis, recordAtLine(views.analysis.log, address.file, address.line));
    return split === undefined
      ? noted('nothing is compared, since the log no longer has records on both sides of the split')
      : { ...bad, views: views.comparedWith(Baseline.before(views, split)) };
  }

  dispose(): void {
    this.#session?.dispose();
    this.#reader?.files.dispose();
  }

  async #readGood(rulebook: Rulebook): Promise<boolean> {
    if (!this.#session) return false;
    if (this.#session.rulebook !== rulebook) this.#session = this.#session.withRulebook(rulebook);
    const views = await this.#session.update();
    if (views)
      this.#good = { snapshot: this.#session.snapshotOf(views), baseline: new Baseline(this.address.name, views) };
    return views !== undefined;
  }
}
