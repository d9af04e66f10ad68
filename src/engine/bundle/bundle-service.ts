import { randomBytes } from 'node:crypto';
import { Refusal } from '../../core/limits';
import { type Bundle, comparedWith } from '../../core/present/bundle/bundle';
import { sumOf } from '../../core/present/bundle/json';
import { throttled } from '../progress';
import type { HostFunctions, Questions, WorkerFunctions, WorkerSetup } from '../protocol';
import { reasonOf } from '../reason';
import { loadRulebook } from '../rules';
import { SnapshotGate } from '../snapshot-gate';
import type { BundleFiles } from './bundle-files';
import { BundleQueries } from './bundle-queries';
import { BundleReader } from './reader';

interface Reading {
  readonly bundle: Bundle;
  readonly files: readonly BundleFiles[];
}

/** A bundle's life in its worker. It is read once, and again for other profiles. */
export class BundleService implements WorkerFunctions {
  readonly #setup: WorkerSetup;
  readonly #host: HostFunctions;
  readonly #gate = new SnapshotGate<BundleQueries>();
  #profiles: readonly unknown[] = [];
  #files: readonly BundleFiles[] = [];
  #isCurrent = false;
  #updating: Promise<void> = Promise.resolve();

  constructor(setup: WorkerSetup, host: HostFunctions) {
    this.#setup = setup;
    this.#host = host;
    this.setProfiles(setup.profiles);
  }

  ask(query: keyof Questions, args: unknown[]): Promise<unknown> {
    return this.#gate.read((queries) => {
      const answer = (queries as Partial<Record<keyof Questions, unknown>>)[query];
      return typeof answer === 'function' ? (answer.apply(queries, args) as unknown) : refuse();
    });
  }

  setProfiles(profiles: readonly unknown[]): void {
    for (const problem of loadRulebook(profiles).problems) this.#host.warn(problem);
    this.#profiles = profiles;
    this.#isCurrent = false;
  }

  refresh(): Promise<void> {
    if (this.#isCurrent) return this.#updating;
    this.#isCurrent = true;
    return (this.#updating = this.#updating.then(() => this.#update()));
  }

  readonly setText = refuse;
  readonly useDisk = refuse;
  readonly append = refuse;
  readonly save = refuse;

  async #update(): Promise<void> {
    await this.#gate.close();
    disposeOf(this.#files);
    this.#files = [];
    try {
      const { bundle, files } = await this.#read(
        false,
        throttled((fraction) => this.#host.progress(fraction)),
      );
      this.#files = files;
      const edition = randomBytes(6).toString('hex');
      const [members, goodMembers] = files.map((each) => each.members);
      this.#gate.open(new BundleQueries(bundle, members, edition, () => this.#readMasked(), goodMembers));
      this.#host.changed({
        edition,
        totals: sumOf(bundle.components.flatMap(({ digest }) => digest?.totals ?? [])),
        verdict: bundle.verdict,
        fileCount: members.length,
        componentCount: bundle.components.length,
        isComplete: true,
        isLive: false,
        missing: [],
      });
    } catch (error) {
      this.#gate.fail(error as Error);
      this.#host.failed(reasonOf(error));
    }
  }

  /** A record is masked whole, before it is cut, so a report needs the logs again. */
  async #readMasked(): Promise<Bundle> {
    const { bundle, files } = await this.#read(true, () => undefined);
    disposeOf(files);
    return bundle;
  }

  /** With a good run, that is read too, and its files follow the bundle's own. */
  async #read(masksSecrets: boolean, onProgress: (fraction: number) => void): Promise<Reading> {
    const { paths, baseline } = this.#setup;
    if (!baseline || !('path' in baseline)) return this.#readOne(paths, masksSecrets, onProgress);
    const bad = await this.#readOne(paths, masksSecrets, (share) => onProgress(share / 2));
    try {
      const good = await this.#readOne([baseline.path], masksSecrets, (share) => onProgress((1 + share) / 2));
      const bundle = comparedWith(bad.bundle, { ...good.bundle, name: baseline.name });
      return { bundle, files: [...bad.files, ...good.files] };
    } catch (error) {
      disposeOf(bad.files);
      throw error;
    }
  }

  async #readOne(
    paths: readonly string[],
    masksSecrets: boolean,
    onProgress: (fraction: number) => void,
  ): Promise<Reading> {
    const reader = await BundleReader.open(paths, { profiles: this.#profiles, threads: undefined }, onProgress);
    try {
      const withPortrait = this.#setup.baseline !== undefined;
      return { bundle: await reader.read({ masksSecrets, withLists: false, withPortrait }), files: [reader.files] };
    } catch (error) {
      reader.files.dispose();
      throw error;
    } finally {
      await reader.rest();
    }
  }
}

function disposeOf(all: readonly BundleFiles[]): void {
  for (const files of all) files.dispose();
}

function refuse(): never {
  throw new Refusal('that works on one log: open a component of this bundle, or all its logs merged by time');
}
