import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { LeftOut } from '../../core/bundle/contents';
import { Refusal } from '../../core/limits';
import { oneLine } from '../../core/syntax/payloads/printable';
import type { Input } from '../inputs/input';
import { Spool } from '../inputs/spool';
import { type Entry, fileEntry, folderEntries } from './entries';
import { commonRootOf, type Member } from './members';
import { withoutOverlaps } from './overlaps';
import { type Range, RangeSource } from './ranges';
import { type Damage, Unpacker } from './unpacker';

/** A path, or what came through a pipe. */
export type Origin = string | { readonly name: string; readonly range: Range };

/** What a bundle holds, ready to be read in any order and on any thread. */
export class BundleFiles {
  private constructor(
    readonly name: string,
    /** In order of their names. */
    readonly members: readonly Member[],
    readonly leftOut: readonly LeftOut[],
    readonly damages: readonly Damage[],
    readonly dispose: () => void,
  ) {}

  static async open(
    origins: readonly Origin[],
    onProgress: (fraction: number) => void = () => undefined,
  ): Promise<BundleFiles> {
    const nameOf = (origin: Origin): string => (typeof origin === 'string' ? basename(resolve(origin)) : origin.name);
    const name = origins.map(nameOf).join(' + ');
    const spool = new Spool(name);
    let [done, total] = [0, 0];
    const unpacker = new Unpacker(name, spool, (bytes) => onProgress(Math.min((done += bytes) / total, 1)));
    try {
      const entries = origins.flatMap((origin, index): Entry[] => {
        const isNamesake = origins.slice(0, index).some((other) => nameOf(other) === nameOf(origin));
        const path = nameOf(origin) + (isNamesake ? ` (${index + 1})` : '');
        if (typeof origin !== 'string') return [{ path, range: origin.range }];
        return statSync(origin).isDirectory()
          ? [...folderEntries(origin, path, (file, error) => unpacker.noteDamage(file, error))]
          : [fileEntry(path, origin)];
      });
      total = entries.reduce((sum, { range }) => sum + (range?.size ?? 0), 0);
      for (const entry of entries) {
        const end = done + (entry.range?.size ?? 0);
        await unpacker.take(entry);
        onProgress((done = end) / total);
      }
      return BundleFiles.#sorted(name, unpacker, () => spool.dispose());
    } catch (error) {
      spool.dispose();
      throw error;
    }
  }

  static #sorted(name: string, { members, leftOut, damages }: Unpacker, dispose: () => void): BundleFiles {
    const root = commonRootOf([...members, ...leftOut].map(({ file }) => file));
    const short = (path: string): string => (path.startsWith(root) ? path.slice(root.length) : path);
    const byFile = (a: { file: string }, b: { file: string }): number =>
      a.file < b.file ? -1 : Number(a.file > b.file);
    const named = members
      .map((member) => ({ ...member, name: short(member.name), file: short(member.file) }))
      .sort(byFile);
    const repeats = repeatedJournalsIn(named);
    const { logs, copies } = withoutOverlaps(
      named.filter(({ content, name }) => content === 'log' && !repeats.includes(name)),
    );
    return new BundleFiles(
      name,
      [...logs, ...named.filter(({ content }) => content !== 'log')],
      [
        ...leftOut.map(({ file, reason }) => ({ file: short(file), reason })),
        ...[...repeats, ...copies].map((file): LeftOut => ({ file, reason: 'copy' })),
      ].sort(byFile),
      damages.map(({ file, reason }) => ({ file: short(file), reason })).sort(byFile),
      dispose,
    );
  }

  /** For a bundle in which nothing could be judged. */
  refuse(unparsed: readonly Damage[] = []): never {
    const [damage] = [...this.damages, ...unparsed];
    throw new Refusal(
      damage
        ? oneLine(`${damage.file || this.name} cannot be read: ${damage.reason}`)
        : `${this.name} holds no log, pod, Event or failed test that Loopfold knows`,
    );
  }

  of(content: Member['content']): Member[] {
    return this.members.filter((member) => member.content === content);
  }
}

/** `kind export logs` saves a node's journal whole, and again unit by unit. */
function repeatedJournalsIn(members: readonly Member[]): string[] {
  const names = new Set(members.map(({ name }) => name));
  return [...names].filter(
    (name) =>
      basename(name) === 'journal.log' &&
      ['kubelet', 'containerd'].every((unit) => names.has(name.replace(/journal(?=\.log$)/, unit))),
  );
}

/** A member as an ordinary log. */
export function inputOf(member: Member): Input {
  const { name, range } = member;
  const source = new RangeSource(range, name);
  return { name, path: pathOf(member), source, refresh: () => undefined, dispose: () => source.close() };
}

/** Only a whole file on disk has lines that an editor can show. */
export function pathOf({ name, file, range }: Member): string | undefined {
  return typeof range.file === 'string' && name === file ? range.file : undefined;
}
