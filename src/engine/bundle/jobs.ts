import { Log } from '../../core/analysis/log';
import { readClusterState } from '../../core/bundle/api-objects';
import type { ClusterState } from '../../core/bundle/cluster-state';
import type { ComponentPlan } from '../../core/bundle/components';
import type { Digest } from '../../core/bundle/digest';
import { readFailedTests } from '../../core/bundle/tests';
import { type FailedTest, FAILURE_MARKS } from '../../core/bundle/tests/failed-test';
import { LogFile } from '../../core/index/log-file';
import { MAX_PARSED_BYTES, refuseOver } from '../../core/limits';
import type { Rulebook } from '../../core/meaning/profiles/rulebook';
import { Statements } from '../../core/meaning/statements';
import { digestOf, type DigestOptions } from '../../core/present/bundle/digesting';
import { LogViews } from '../../core/present/log-views';
import { Indexer } from '../indexer';
import { reasonOf } from '../reason';
import type { Member } from './members';
import { piecesOf, RangeSource, readRange } from './ranges';

type Named = Pick<ComponentPlan<Member>, 'name' | 'parts'>;

/** The work on a bundle's members that any thread can do. Each gives plain data. */
export class Jobs {
  readonly #rulebook: Rulebook;
  readonly #indexer: Indexer;

  constructor(rulebook: Rulebook, threads: number | undefined) {
    this.#rulebook = rulebook;
    this.#indexer = new Indexer(rulebook.keys, threads);
  }

  clusterState(member: Member): ClusterState & { damaged: number } {
    return readClusterState(member.file, textOf(member), member.firstLine);
  }

  failedTests(member: Member): FailedTest[] {
    return member.content === 'text' || hasFailureMark(member) ? readFailedTests(member.file, textOf(member)) : [];
  }

  /** A component that cannot be read gives the reason. */
  async digests(batch: readonly Named[], options: DigestOptions): Promise<(Digest | string)[]> {
    const statements = new Statements(this.#rulebook);
    const digests: (Digest | string)[] = [];
    for (const component of batch) digests.push(await this.#digest(component, statements, options).catch(reasonOf));
    return digests;
  }

  async #digest(component: Named, statements: Statements, options: DigestOptions): Promise<Digest> {
    const { parts } = component;
    const sources: RangeSource[] = [];
    try {
      for (const part of parts) sources.push(new RangeSource(part.range, part.name));
      const files = sources.map((source, index) => new LogFile(parts[index].name, source, statements));
      await this.#indexer.index(files, () => undefined);
      return digestOf(new LogViews(new Log(files, statements, options.logsReach)), component, options);
    } finally {
      for (const source of sources) source.close();
    }
  }
}

function textOf({ range }: Member): string {
  refuseOver(MAX_PARSED_BYTES, range.size, 'bytes');
  return new TextDecoder().decode(readRange(range));
}

function hasFailureMark({ range }: Member): boolean {
  for (const piece of piecesOf(range)) if (FAILURE_MARKS.some((mark) => piece.includes(mark))) return true;
  return false;
}
