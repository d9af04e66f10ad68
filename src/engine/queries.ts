import { NONE } from '../core/analysis/kube-object';
import { describeFinding } from '../core/present/words/findings';
import { type Alarm, alarmOf, firstOf } from '../core/findings/finding';
import { oneLine, printable } from '../core/syntax/payloads/printable';
import type { Zone } from '../core/present/words/times';
import { Annotations, type OutlineEntry } from '../core/present/annotations';
import { recordFrom } from '../core/present/bundle/component-view';
import { ObjectIndex } from '../core/present/object-index';
import { type CondensedLine, CondensedRows, type Detail } from '../core/present/condensed';
import { condensedPage } from '../core/present/condensed-page';
import type { Condition } from '../core/query/filter';
import { type Fold, FoldPlan, type Folds } from '../core/present/folds';
import { type LineSummary, summariesFor } from '../core/present/line-summaries';
import { decodedDocument, hoverMarkdown } from '../core/present/hover';
import type { FilterTools, LogViews } from '../core/present/log-views';
import { escapeMarkdown } from '../core/present/markdown';
import { Refusal } from '../core/limits';
import { Baseline } from '../core/present/baseline/baseline';
import { compareAtDifference, compareWithLikest, type Runs } from '../core/present/baseline/counterpart';
import { compareWithPrevious, type CycleDiff } from '../core/present/comparison';
import { step, stepToFinding, type StepTarget } from '../core/present/navigation';
import { briefVerdict, verdictSentence } from '../core/present/words/verdict';
import { rawWindow, windowOf } from '../core/present/raw-lines';
import { Timeline } from '../core/present/timeline';
import { recordsIn, type TimelineData, type TimelineQuery, type TimeRange } from '../core/present/timeline-data';
import { filterValue, Tree } from '../core/present/tree';
import { childrenAt, type TreeItem } from '../core/present/tree-node';
import type { View } from '../core/present/view';
import type { BaselineAddress } from './baseline-source';
import { type Bookmark, Bookmarks, Outdated } from './bookmarks';
import type { Snapshot } from './session';

type Bookmarked<T> = T & { readonly bookmark: Bookmark | undefined };
export type PageLine = Bookmarked<CondensedLine>;
export type TreeEntry = Bookmarked<Omit<TreeItem, 'record'>>;
/** A page by its number (Infinity for the last), or the one that shows a record. */
export type WantedPage = number | Bookmark;

export interface ViewOptions {
  /** The value of a `row` condition is a bookmark. */
  readonly conditions: readonly Condition[];
  readonly zone: Zone;
  readonly detail: Detail;
  readonly hiddenFields: readonly string[];
}

/** Where a record begins: in its file, and in a window of raw lines for when the file cannot be shown. */
export interface Location {
  readonly file: number;
  readonly name: string;
  readonly path: string | undefined;
  readonly size: number;
  readonly line: number;
  readonly window: { readonly window: number; readonly line: number };
}

/** A line of one of a log's files, or a time on its bundle's clock. */
export type LogSpot = { readonly part: number; readonly line: number } | { readonly time: number };

export interface Problem {
  readonly location: Location;
  readonly alarm: Alarm;
  readonly kind: string;
  readonly message: string;
}

export interface Page {
  readonly page: number;
  readonly pageCount: number;
  readonly lines: readonly PageLine[];
  /** The line of the record that was asked for, or -1. */
  readonly line: number;
}

/** More than this helps nobody in the Problems panel or a pick list. The job explorer has them all. */
const MAX_PROBLEMS = 200;
const MAX_CHOICES = 2000;

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Everything that the editor can ask of one analysed state of a log. Answers are plain data, and name records by bookmarks. */
export class Queries {
  readonly #views: LogViews;
  readonly #files: Snapshot['files'];
  readonly #bookmarks: Bookmarks;
  /** For the lines of the other log that this one is compared with. Its files are numbered after this one's. */
  readonly #good: Queries | undefined;
  readonly #tools: () => FilterTools;
  #filtered:
    { readonly key: string; readonly view: Promise<View>; rows?: { detail: Detail; rows: CondensedRows } } | undefined;
  readonly #objectIndex = once(() => new ObjectIndex(this.#views.analysis, this.#views.summary.findings));
  readonly #plan = once(() => new FoldPlan(this.#views.analysis));
  readonly #timelines = new WeakMap<View, Timeline>();
  /** The last filter that was worked out. Asking under it does not cancel a new one that is under way. */
  #applied: { readonly key: string; readonly view: View } | undefined;

  /** `tools` is called for each new filter, and may cancel the one before. */
  constructor({ views, edition, files, good }: Snapshot, tools: () => FilterTools) {
    this.#views = views;
    this.#files = files;
    this.#bookmarks = new Bookmarks(views.analysis.log, edition);
    this.#good = good && new Queries(good, tools);
    this.#tools = tools;
  }

  /** Works out ahead what the first hover, click or redraw would otherwise wait for. */
  warmUp(): void {
    this.#annotations('utc');
    this.#timeline(this.#views.whole());
  }

  folds(limit: number): Folds {
    return this.#plan().folds(limit);
  }

  summaries(zone: Zone, visible: readonly Fold[], isCollapsed: boolean): LineSummary[] {
    return summariesFor(this.#annotations(zone), this.#plan(), visible, isCollapsed);
  }

  outline(zone: Zone): OutlineEntry[] {
    return this.#annotations(zone).outline(this.#plan());
  }

  /** The record at a line of the first file. */
  recordAt(line: number): Bookmark | undefined {
    return this.#bookmarks.atLine(0, line);
  }

  /** The record at a place that a bundle's overview leads to. */
  recordOfSpot(spot: LogSpot): Bookmark | undefined {
    return 'time' in spot
      ? this.#bookmarks.of(recordFrom(this.#views.analysis.log, spot.time))
      : this.#bookmarks.atLine(spot.part, spot.line);
  }

  locate(bookmark: Bookmark): Location {
    if (!this.#good?.owns(bookmark)) return this.#locate(this.#bookmarks.recordOf(bookmark));
    const location = this.#good.locate(bookmark);
    return { ...location, file: this.#files.length + location.file };
  }

  owns(bookmark: Bookmark): boolean {
    return this.#bookmarks.owns(bookmark);
  }

  objectAt(bookmark: Bookmark): string | undefined {
    if (this.#good?.owns(bookmark)) return undefined;
    const object = this.#views.analysis.objectOf(this.#bookmarks.recordOf(bookmark));
    return object && filterValue(object);
  }

  hover(
    zone: Zone,
    bookmark: Bookmark,
    lineText: string,
    column: number,
  ): { place: string; markdown: string; isCut: boolean; canCompare: boolean; isInCycle: boolean } | undefined {
    if (this.#good?.owns(bookmark)) return this.#good.hover(zone, bookmark, lineText, column);
    const { log, cycles, loops } = this.#views.analysis;
    const record = this.#bookmarks.recordOf(bookmark);
    const entry = log.entry(record);
    if (entry.format === 'text' && !entry.body && !entry.isCut) return undefined;
    const { markdown, cut } = hoverMarkdown(entry, lineText, column);
    const isInCycle = cycles.ofRecord[record] !== NONE;
    const canCompare = isInCycle && loops.previous[cycles.ofRecord[record]] !== NONE;
    return {
      place: escapeMarkdown(this.#annotations(zone).placeOf(record)),
      markdown,
      isCut: cut,
      canCompare,
      isInCycle,
    };
  }

  decoded(bookmark: Bookmark): string {
    if (this.#good?.owns(bookmark)) return this.#good.decoded(bookmark);
    const entry = this.#views.analysis.log.entry(this.#bookmarks.recordOf(bookmark));
    return (
      printable(decodedDocument(entry)) +
      (entry.isCut ? '\n\nThe record is longer than the record limit; this is its start.\n' : '')
    );
  }

  async filteredTree(options: ViewOptions, path: readonly string[]): Promise<TreeEntry[]> {
    return this.tree(options.zone, path, await this.#viewUnder(options));
  }

  async filteredVerdict(options: ViewOptions): Promise<string> {
    return verdictSentence(await this.#viewUnder(options));
  }

  async filteredProblems(options: ViewOptions): Promise<Problem[]> {
    return this.problems(options.zone, await this.#viewUnder(options));
  }

  tree(zone: Zone, path: readonly string[], view = this.#views.whole(zone)): TreeEntry[] {
    return childrenAt(new Tree(view, this.#objectIndex()).root(), path).map(({ record, ...item }) => ({
      ...item,
      bookmark: this.#bookmarkOf(record, item.isGood),
    }));
  }

  /** The verdict's word and its sentence; in brief, for a line that cannot wrap. */
  verdict(zone: Zone, isBrief = false): string {
    return (isBrief ? briefVerdict : verdictSentence)(this.#views.whole(zone));
  }

  problems(zone: Zone, { describer, findings } = this.#views.whole(zone)): Problem[] {
    // Every cause gets its place before any gets a second.
    const chosen = [...findings.map(([worst]) => worst), ...findings.flatMap((group) => group.slice(1, 10))].slice(
      0,
      MAX_PROBLEMS,
    );
    return chosen.map((finding) => ({
      location: this.#locate(firstOf(finding)),
      alarm: alarmOf(finding),
      kind: finding.kind,
      message: describeFinding(describer, finding),
    }));
  }

  /** Throws if a condition is not valid. */
  async check(options: ViewOptions): Promise<void> {
    await this.#view(options);
  }

  async page(options: ViewOptions, wanted: WantedPage, isLive: boolean): Promise<Page> {
    if (typeof wanted === 'string' && this.#good?.owns(wanted)) return this.page(options, 0, isLive);
    const wantedRecord = typeof wanted === 'number' ? NONE : this.#bookmarks.recordOf(wanted);
    const view = await this.#view(options);
    const cache = this.#filtered;
    const rows =
      cache?.rows?.detail === options.detail && cache.key === keyOf(options)
        ? cache.rows.rows
        : new CondensedRows(view.shownRows, options.detail, isLive);
    if (cache?.key === keyOf(options)) cache.rows = { detail: options.detail, rows };
    const page = typeof wanted === 'number' ? Math.min(wanted, rows.pageCount - 1) : rows.pageOf(wantedRecord);
    const lines = condensedPage(view, rows, page, options.hiddenFields);
    const { ofRecord } = this.#views.analysis.rows;
    const line =
      typeof wanted === 'number'
        ? -1
        : lines.findIndex(({ role, record }) => role === 'row' && ofRecord[record] === ofRecord[wantedRecord]);
    return { page, pageCount: rows.pageCount, lines: this.#bookmarked(lines), line };
  }

  rawLines(file: number, window: number): PageLine[] {
    if (this.#good && file >= this.#files.length) return this.#good.rawLines(file - this.#files.length, window);
    return this.#bookmarked(rawWindow(this.#views.analysis.log, file, window));
  }

  /** With no `from`, steps from before the first record. */
  async step(
    options: ViewOptions,
    from: Bookmark | undefined,
    target: StepTarget,
    direction: 1 | -1,
  ): Promise<Bookmark | undefined> {
    const origin = this.#originOf(from);
    return this.#bookmarks.of(step(await this.#viewUnder(options), this.#objectIndex(), origin, target, direction));
  }

  /** `from` is a finding's number, or a record. */
  async stepToFinding(
    options: ViewOptions,
    from: number | Bookmark | undefined,
    direction: 1 | -1,
  ): Promise<{ finding: number; count: number; bookmark: Bookmark } | undefined> {
    const origin = typeof from === 'string' ? { record: this.#originOf(from) } : { finding: from ?? NONE };
    const found = stepToFinding(await this.#viewUnder(options), origin, direction);
    return found && { ...found, bookmark: this.#bookmarks.of(found.record)! };
  }

  compare(zone: Zone, bookmark: Bookmark): CycleDiff | string {
    if (this.#good?.owns(bookmark)) return this.#good.compare(zone, bookmark);
    return compareWithPrevious(this.#views.whole(zone).describer, this.#bookmarks.recordOf(bookmark));
  }

  /** Names what comes before a record's cycle as the good run. Throws if nothing does. */
  splitAt(bookmark: Bookmark): BaselineAddress {
    if (this.#good?.owns(bookmark)) throw new Refusal('that line is in the good log');
    const { split } = Baseline.before(this.#views, this.#bookmarks.recordOf(bookmark));
    const { file, line } = this.#locate(split!);
    return { name: `before ${this.#views.whole().describer.placeOf(split!)}`, file, line };
  }

  /** The cycles of a difference, by its number; or a record's cycle beside the other run's likest. */
  counterpart(zone: Zone, at: number | Bookmark): CycleDiff | string {
    const { baseline, summary, analysis } = this.#views;
    if (!baseline) return 'This log is not being compared with a good run.';
    const { split } = baseline;
    const good = this.#good ?? this;
    const runs: Runs = {
      good: { describer: good.#views.whole(zone).describer, from: 0, to: split ?? good.#views.analysis.log.count },
      bad: { describer: this.#views.whole(zone).describer, from: split ?? 0, to: analysis.log.count },
    };
    if (typeof at === 'number') {
      const difference = summary.comparison?.differences.at(at);
      if (!difference) throw new Outdated();
      return compareAtDifference(runs, difference);
    }
    if (this.#good?.owns(at)) return compareWithLikest(runs, 'good', good.#bookmarks.recordOf(at));
    const record = this.#bookmarks.recordOf(at);
    return compareWithLikest(runs, record < runs.bad.from ? 'good' : 'bad', record);
  }

  /** `bookmarks` has one for each record that the data names. */
  async timeline(
    options: ViewOptions,
    query: TimelineQuery,
  ): Promise<TimelineData & { bookmarks: Record<number, Bookmark | undefined> }> {
    const data = this.#timeline(await this.#viewUnder(options)).answer(query);
    const entries = recordsIn(data).map((record) => [record, this.#bookmarks.of(record)] as const);
    return { ...data, bookmarks: Object.fromEntries(entries) };
  }

  /** The conditions for a range that was brushed on the timeline. */
  rangeFilter(zone: Zone, { from, to }: TimeRange): Condition[] {
    const { times } = this.#views.whole(zone).describer;
    return [
      { type: 'since', value: times.write(from) },
      { type: 'until', value: times.write(to) },
    ];
  }

  async report(options: ViewOptions, masksSecrets: boolean): Promise<string> {
    return this.#views.report(await this.#view(options), options.zone, masksSecrets, {
      isWhole: options.detail === 'all',
      hiddenFields: options.hiddenFields,
    });
  }

  /** The values to offer for a filter. */
  choices(type: 'object' | 'controller' | 'field'): string[] {
    const { objects, log } = this.#views.analysis;
    if (type === 'controller') return log.tables.controllers.filter(Boolean).slice(0, MAX_CHOICES).map(oneLine);
    if (type === 'field')
      return [
        ...new Set(
          log.used
            .slice(0, MAX_CHOICES)
            .flatMap((number) => log.entry(log.firstRecord[number]).fields.map(({ key }) => key)),
        ),
      ].sort();
    return [...new Set([...this.#objectIndex().jobs.slice(0, MAX_CHOICES), ...objects.list.slice(0, MAX_CHOICES)])]
      .slice(0, MAX_CHOICES)
      .map(filterValue);
  }

  #locate(record: number): Location {
    const { log } = this.#views.analysis;
    const [file, line] = [log.fileNumberOf(record), log.lineOf(record)];
    return { ...this.#files[file], file, name: log.files[file].name, line, window: windowOf(line) };
  }

  #bookmarked(lines: readonly CondensedLine[]): PageLine[] {
    return lines.map((line) => ({
      ...line,
      bookmark: line.role === 'page' ? undefined : this.#bookmarkOf(line.record, line.isGood),
    }));
  }

  #bookmarkOf(record: number | undefined, isGood = false): Bookmark | undefined {
    return ((isGood && this.#good) || this).#bookmarks.of(record);
  }

  /** A line of the other log stands before all of this one's. */
  #originOf(bookmark: Bookmark | undefined): number {
    return bookmark === undefined || this.#good?.owns(bookmark) ? NONE : this.#bookmarks.recordOf(bookmark);
  }

  #annotations(zone: Zone): Annotations {
    return new Annotations(this.#views.whole(zone), this.#objectIndex());
  }

  #timeline(view: View): Timeline {
    if (!this.#timelines.has(view)) this.#timelines.set(view, new Timeline(view, this.#objectIndex()));
    return this.#timelines.get(view)!;
  }

  async #viewUnder(options: ViewOptions): Promise<View> {
    if (options.conditions.length === 0) return this.#views.whole(options.zone);
    const key = keyOf(options);
    if (this.#applied?.key !== key) this.#applied = { key, view: await this.#view(options) };
    return this.#applied.view;
  }

  #view(options: ViewOptions): Promise<View> {
    const key = keyOf(options);
    if (this.#filtered?.key !== key) {
      const conditions = options.conditions.map((each) =>
        each.type === 'row' ? { ...each, value: String(this.#bookmarks.recordOf(each.value)) } : each,
      );
      this.#filtered = { key, view: this.#views.filtered(conditions, options.zone, this.#tools()) };
    }
    return this.#filtered.view;
  }
}

function keyOf({ conditions, zone }: ViewOptions): string {
  return JSON.stringify([conditions, zone]);
}
