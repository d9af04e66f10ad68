import { lastSeenIn } from '../../core/bundle/cluster-troubles';
import { type ClusterState, earliestOf, joinStates, latestOf } from '../../core/bundle/cluster-state';
import { type Collection, collectionOf, stampIn } from '../../core/bundle/collection-time';
import { type ComponentPlan, placementOfPart, planComponents } from '../../core/bundle/components';
import { CONTENT_BYTES } from '../../core/bundle/contents';
import type { Digest } from '../../core/bundle/digest';
import { type FailedTest, withoutRepeats } from '../../core/bundle/tests/failed-test';
import { Slab } from '../../core/bytes/slab';
import { latestTimeIn } from '../../core/index/layout';
import { type Bundle, bundleOf, spansOf } from '../../core/present/bundle/bundle';
import type { DigestOptions } from '../../core/present/bundle/digesting';
import { counted } from '../../core/present/words/units';
import { reasonOf } from '../reason';
import { type Batch, batchesOf, sizeOf } from './batches';
import { BundleFiles, type Origin } from './bundle-files';
import { JobPool, type JobSetup, type Remote } from './job-pool';
import type { Member } from './members';
import { readRange } from './ranges';
import type { Damage } from './unpacker';

/** How much of a log's end is searched for its last time. */
const TAIL_BYTES = 1 << 13;
/** The share of a read that unpacking takes, roughly. */
const UNPACKING = 0.2;

type Wanted = Pick<DigestOptions, 'masksSecrets' | 'withLists' | 'withPortrait'>;

export interface Survey {
  readonly state: ClusterState;
  readonly collection: Collection;
  readonly plans: readonly ComponentPlan<Member>[];
}

/** Reads a bundle in steps: its files, then whose they are, then what they say. */
export class BundleReader {
  readonly files: BundleFiles;
  readonly #pool: JobPool;
  readonly #onProgress: (fraction: number) => void;
  readonly #damages: Damage[] = [];
  #survey: Promise<Survey> | undefined;

  private constructor(files: BundleFiles, pool: JobPool, onProgress: (fraction: number) => void) {
    this.files = files;
    this.#pool = pool;
    this.#onProgress = onProgress;
  }

  static async open(
    origins: readonly Origin[],
    setup: JobSetup,
    onProgress: (fraction: number) => void,
  ): Promise<BundleReader> {
    const pool = new JobPool(setup);
    try {
      return new BundleReader(
        await BundleFiles.open(origins, (fraction) => onProgress(UNPACKING * fraction)),
        pool,
        onProgress,
      );
    } catch (error) {
      await pool.dispose();
      throw error;
    }
  }

  /** Ends the threads. The files stay until they are disposed of. */
  rest(): Promise<void> {
    return this.#pool.dispose();
  }

  survey(): Promise<Survey> {
    return (this.#survey ??= this.#takeSurvey());
  }

  async #takeSurvey(): Promise<Survey> {
    const logs = this.files.of('log');
    const state = joinStates(
      await this.#each(this.files.of('objects'), async (remote, member) => {
        const { damaged, ...state } = await remote.clusterState(member);
        if (damaged > 0)
          this.#damages.push({
            file: member.file,
            reason: `${counted(damaged, 'document')} in it could not be parsed`,
          });
        return [state];
      }),
    );
    const stamp = earliestOf(
      this.files.of('stamp').map(({ range }) => stampIn(readRange(range, 0, CONTENT_BYTES).toString())),
    );
    const latest = Number.isNaN(stamp) ? latestOf([lastSeenIn(state), ...logs.map(lastTimeOf)]) : NaN;
    const isOneCollection = state.pods.length > 0 || logs.some((log) => placementOfPart(log)?.isSure);
    return { state, collection: collectionOf(stamp, latest, isOneCollection), plans: planComponents(logs, state.pods) };
  }

  /** With `only`, no test is read, and only the logs that the verdict of that component rests on. */
  async read(wanted: Wanted, only?: string): Promise<Bundle> {
    const { name, leftOut, damages } = this.files;
    const { state, collection, plans } = await this.survey();
    const tests = only === undefined ? await this.#failedTests() : [];
    if ([plans, tests, state.pods, state.warnings, state.reports].every(({ length }) => length === 0))
      this.files.refuse(this.#damages);
    const options = { ...wanted, logsReach: collection.logsReach, near: collection.time, spans: spansOf(tests) };
    const digests = await this.#digests(only === undefined ? plans : witnessesOf(only, plans), options);
    const withTests = new Set(tests.map(({ file }) => file));
    const unread = this.files.of('text').filter(({ file }) => !withTests.has(file));
    return bundleOf({
      name,
      state,
      collection,
      tests,
      masksSecrets: wanted.masksSecrets,
      components: plans.map((plan) => ({ ...plan, digest: digests.get(plan) })),
      leftOut: [...leftOut, ...unread.map(({ file }) => ({ file, reason: 'other' as const }))],
      damages: [...damages, ...this.#damages.splice(0).sort((a, b) => a.file.localeCompare(b.file))],
    });
  }

  async #digests(plans: Batch, options: DigestOptions): Promise<Map<ComponentPlan, Digest>> {
    const digests = new Map<ComponentPlan, Digest>();
    const total = sizeOf(plans);
    let done = 0;
    await this.#pool.map(batchesOf(plans), sizeOf, async (remote, batch) => {
      const results = await remote.digests(
        batch.map(({ name, parts }) => ({ name, parts })),
        options,
      );
      for (const [index, result] of results.entries())
        if (typeof result === 'string') this.#damages.push({ file: batch[index].parts[0].file, reason: result });
        else digests.set(batch[index], result);
      this.#onProgress(UNPACKING + ((1 - UNPACKING) * (done += sizeOf(batch))) / total);
    });
    return digests;
  }

  async #failedTests(): Promise<FailedTest[]> {
    const candidates = [...this.files.of('text'), ...this.files.of('log').filter((log) => !placementOfPart(log))];
    return withoutRepeats(await this.#each(candidates, (remote, member) => remote.failedTests(member)));
  }

  async #each<Result>(
    members: readonly Member[],
    run: (remote: Remote, member: Member) => Promise<Result[]>,
  ): Promise<Result[]> {
    const results = await this.#pool.map(
      members,
      ({ range }) => range.size,
      (remote, member) => run(remote, member).catch((error) => this.#noteDamage(member, error, remote)),
    );
    return results.flatMap((result) => result ?? []);
  }

  #noteDamage({ file }: Member, error: unknown, remote: Remote): undefined {
    if (remote.$closed) throw error;
    this.#damages.push({ file, reason: reasonOf(error) });
    return undefined;
  }
}

/** Reads a bundle whose files are not needed afterwards. */
export async function readBundle(
  path: string,
  setup: JobSetup,
  wanted: Wanted,
  onProgress: (fraction: number) => void,
): Promise<Bundle> {
  const reader = await BundleReader.open([path], setup, onProgress);
  try {
    return await reader.read(wanted);
  } finally {
    await reader.rest();
    reader.files.dispose();
  }
}

/** A component, and where its pod's status is missing, the node's services, whose complaints stand in for that. */
function witnessesOf(name: string, plans: Batch): Batch {
  const lacksStatus = plans.some((plan) => plan.name === name && plan.place && !plan.pod);
  return plans.filter((plan) => plan.name === name || (lacksStatus && !plan.place));
}

function lastTimeOf({ range }: Member): number {
  const tail = readRange(range, Math.max(range.size - TAIL_BYTES, 0));
  return latestTimeIn(Slab.ofCopy(tail), tail.length);
}
