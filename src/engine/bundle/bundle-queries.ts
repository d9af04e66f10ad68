import { NONE } from '../../core/analysis/kube-object';
import { linePlaceIn } from '../../core/bundle/components';
import type { Bundle } from '../../core/present/bundle/bundle';
import { Leads } from '../../core/present/bundle/leads';
import { bundlePage } from '../../core/present/bundle/page';
import { bundleReportOf } from '../../core/present/bundle/report';
import { BundleTimeline } from '../../core/present/bundle/timeline';
import { BundleTree } from '../../core/present/bundle/tree';
import { BundleWords } from '../../core/present/bundle/words';
import { framedWindow, linesOfWindow, type RawLine, windowOf } from '../../core/present/raw-lines';
import { recordsIn, type TimelineQuery } from '../../core/present/timeline-data';
import { childrenAt } from '../../core/present/tree-node';
import type { Zone } from '../../core/present/words/times';
import { type Bookmark, Outdated } from '../bookmarks';
import type { Location, LogSpot, Page, PageLine, Problem, Queries, TreeEntry, ViewOptions } from '../queries';
import { pathOf } from './bundle-files';
import type { Member } from './members';
import { forEachLine } from './ranges';

/** Where a bookmark of a bundle leads: to all its logs, to a component's, or to a line of some other file. */
export type Destination =
  'merged' | { readonly component: string; readonly label: string; readonly spot: LogSpot | undefined } | Location;

/** What the editor can ask of a bundle, in the shapes that a log answers in. Its bookmarks name leads, not records. */
export class BundleQueries implements Partial<Queries> {
  readonly #bundle: Bundle;
  readonly #members: readonly Member[];
  /** The files of the bundle that this one is compared with. They are numbered after its own. */
  readonly #goodMembers: readonly Member[];
  readonly #edition: string;
  readonly #readMasked: () => Promise<Bundle>;
  readonly #leads = new Leads();
  #masked: Bundle | undefined;

  constructor(
    bundle: Bundle,
    members: readonly Member[],
    edition: string,
    readMasked: () => Promise<Bundle>,
    goodMembers: readonly Member[] = [],
  ) {
    this.#goodMembers = goodMembers;
    this.#bundle = bundle;
    this.#members = members;
    this.#edition = edition;
    this.#readMasked = readMasked;
  }

  destination(bookmark: Bookmark): Destination {
    const [edition, number] = bookmark.split(':');
    const lead = edition === this.#edition ? this.#leads.at(Number(number)) : undefined;
    if (!lead) throw new Outdated();
    if (lead === 'merged') return lead;
    if (lead.isGood) {
      const place = linePlaceIn(this.#goodMembers, lead.source!);
      if (!place) throw new Outdated();
      return this.#locate(this.#members.length + place.part, place.line);
    }
    const component = this.#bundle.components[lead.component ?? NONE];
    const source = lead.source ?? (component.parts.length === 0 ? component.findings[0] : undefined);
    const place = source && linePlaceIn(this.#members, source);
    const member = place && this.#members[place.part];
    const part = component?.parts.findIndex(({ name }) => name === member?.name) ?? NONE;
    if (place && part === NONE) return this.#locate(place.part, place.line);
    if (!component) throw new Outdated();
    const spot = place ? { part, line: place.line } : lead.time === undefined ? undefined : { time: lead.time };
    return { component: component.name, label: component.label, spot };
  }

  verdict(zone: Zone): string {
    return `${this.#bundle.verdict.toUpperCase()}: ${this.#words(zone).verdict()}`;
  }

  filteredVerdict({ zone }: ViewOptions): Promise<string> {
    return Promise.resolve(this.verdict(zone));
  }

  filteredTree({ zone }: ViewOptions, path: readonly string[]): Promise<TreeEntry[]> {
    const items = childrenAt(new BundleTree(this.#words(zone), this.#leads).root(), path);
    return Promise.resolve(items.map(({ record, ...item }) => ({ ...item, bookmark: this.#bookmarkOf(record) })));
  }

  /** A component that is opened brings its own. */
  filteredProblems(): Promise<Problem[]> {
    return Promise.resolve([]);
  }

  hover(): undefined {
    return undefined;
  }

  check(): Promise<void> {
    return Promise.resolve();
  }

  page(options: ViewOptions): Promise<Page> {
    return Promise.resolve({ page: 0, pageCount: 1, line: -1, lines: this.#lines(options) });
  }

  rawLines(file: number, window: number): PageLine[] {
    const member = this.#memberAt(file);
    const { first, end } = linesOfWindow(window);
    const lines: RawLine[] = [];
    let lineCount = 0;
    forEachLine(member.range, (bytes, start, stop) => {
      if (lineCount >= first && lineCount < end)
        lines.push({ text: bytes.toString('utf8', start, stop).replace(/\r$/, ''), record: NONE });
      lineCount++;
    });
    return framedWindow({ ...member, lineCount }, window, lines).map((line) => ({ ...line, bookmark: undefined }));
  }

  /** Through the entries of the page. */
  stepToFinding(
    options: ViewOptions,
    from: number | Bookmark | undefined,
    direction: 1 | -1,
  ): ReturnType<Queries['stepToFinding']> {
    const lines = this.#lines(options);
    const count = 1 + Math.max(NONE, ...lines.map(({ finding }) => finding ?? NONE));
    const finding = (typeof from === 'number' ? from : NONE) + direction;
    const bookmark = finding < 0 ? undefined : lines.find((line) => line.finding === finding)?.bookmark;
    return Promise.resolve(bookmark && { finding, count, bookmark });
  }

  timeline({ zone }: ViewOptions, query: TimelineQuery): ReturnType<Queries['timeline']> {
    const data = new BundleTimeline(this.#words(zone), this.#leads).answer(query);
    const entries = recordsIn(data).map((record) => [record, this.#bookmarkOf(record)] as const);
    return Promise.resolve({ ...data, bookmarks: Object.fromEntries(entries) });
  }

  async report({ zone, detail }: ViewOptions, masksSecrets: boolean): Promise<string> {
    const bundle = masksSecrets ? (this.#masked ??= await this.#readMasked()) : this.#bundle;
    return bundleReportOf(new BundleWords(bundle, zone), detail === 'all');
  }

  #memberAt(file: number): Member {
    return this.#members[file] ?? this.#goodMembers[file - this.#members.length];
  }

  #locate(file: number, line: number): Location {
    const member = this.#memberAt(file);
    return { file, name: member.name, path: pathOf(member), size: member.range.size, line, window: windowOf(line) };
  }

  #lines({ zone, detail }: ViewOptions): PageLine[] {
    return bundlePage(this.#words(zone), this.#leads, detail === 'all').map((line) => ({
      ...line,
      bookmark: this.#bookmarkOf(line.record),
    }));
  }

  #words(zone: Zone): BundleWords {
    return new BundleWords(this.#bundle, zone);
  }

  #bookmarkOf(lead = NONE): Bookmark | undefined {
    return lead === NONE ? undefined : `${this.#edition}:${lead}:0`;
  }
}
